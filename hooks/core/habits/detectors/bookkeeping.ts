import { listOf } from '../../fields.ts'
import type { Call } from '../../ledger/call.ts'
import { code } from '../../text.ts'
import { requestCost, total } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { hasSeen, requestEndingIn, sincePrompt, streakOf } from './streak.ts'

const isTodo = (call: Call) => call.act.kind === 'todo'

const isWork = (call: Call) => !isTodo(call) && call.tool !== 'TaskList' && call.tool !== 'TaskGet'

/** Laying out the plan is work. */
function opensPlan(call: Call, turn: readonly Call[]): boolean {
  if (call.tool !== 'TodoWrite') return call.tool === 'TaskCreate'
  const isUnderWay = listOf(call.input.todos).some(({ status }) => status === 'completed')
  return !isUnderWay && turn.find((other) => other.loop === call.loop && isTodo(other)) === call
}

/** The requests just ahead of `call`'s that did nothing but update to-dos. */
function updatesBefore(call: Call, turn: readonly Call[]): readonly (readonly Call[])[] {
  const todos = streakOf(
    turn,
    (other) => hasSeen(call, other) && isTodo(other),
    (other) => hasSeen(call, other),
  )
  return [...new Set(todos.map(({ request }) => request.seq))]
    .map((seq) => todos.filter(({ request }) => request.seq === seq))
    .filter((calls) => calls.length === calls[0]?.request.callCount && !calls.some((each) => opensPlan(each, turn)))
}

/** An update is judged once the work that it could have gone with has come: the last of a turn never is. */
export const bookkeeping: Detector = {
  habit: 'bookkeeping',
  family: 'expense',
  minSightings: 5,
  sight(call, earlier, ledger) {
    const calls = requestEndingIn(call, earlier)
    if (!calls.some(isWork)) return undefined
    const updates = updatesBefore(call, sincePrompt(call, earlier))
    const wasted = updates.flat()
    const last = wasted.at(-1)
    if (!last) return calls.some(isTodo) ? 'clean' : undefined
    return {
      subject: '',
      wasted,
      cost: total(...updates.flatMap(([first]) => (first ? requestCost(first, ledger) : []))),
      title: 'Claude keeps using a model call just to update its to-do list',
      fix: `While there is more work to do, send each ${code(last.tool)} in the same message as your next tool call. Alone, it costs another read of the whole context.`,
    }
  },
}
