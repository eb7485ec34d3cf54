import { listOf } from '../../fields.ts'
import type { Call } from '../../ledger/call.ts'
import { code } from '../../text.ts'
import { requestCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { requestEndingIn, sincePrompt } from './streak.ts'

const isTodo = (call: Call) => call.act.kind === 'todo'

/** Laying out the plan is work, and closing it has no later call to ride with. */
function opensOrClosesPlan({ tool, input, loop }: Call, turn: readonly Call[]): boolean {
  if (tool !== 'TodoWrite') return tool === 'TaskCreate'
  const todos = listOf(input.todos)
  const isDone = todos.length > 0 && todos.every(({ status }) => status === 'completed')
  return isDone || !turn.some((other) => other.loop === loop && isTodo(other))
}

export const bookkeeping: Detector = {
  habit: 'bookkeeping',
  family: 'expense',
  minSightings: 5,
  sight(call, earlier, ledger) {
    const calls = requestEndingIn(call, earlier)
    if (!calls.some(isTodo)) return undefined
    if (!calls.every(isTodo)) return 'clean'
    const turn = sincePrompt(call, earlier)
    if (calls.some((each) => opensOrClosesPlan(each, turn))) return undefined
    return {
      subject: '',
      wasted: calls,
      cost: requestCost(call, ledger),
      title: 'Claude keeps spending whole requests on updating to-dos',
      fix: `Send each ${code(call.tool)} in the same message as your next real tool call, never in a message of its own.`,
    }
  },
}
