import type { Call } from '../../ledger/call.ts'
import type { Ledger } from '../../ledger/ledger.ts'
import { code } from '../../text.ts'
import { callCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { isLog, isPassive } from './changes.ts'
import { namesCommand } from './orders.ts'
import { commandOf, hasRole, isBackground, stepsIn } from './steps.ts'
import { hasSeen, sincePrompt, streakOf } from './streak.ts'

const TASK_FILE = /\/tasks\/([\w-]+)\.output$/
const BLOCKING: readonly (readonly [RegExp, string])[] = [
  [/^gh run /, 'gh run watch <id> --exit-status'],
  [/^gh pr checks/, 'gh pr checks --watch'],
  [/^glab ci /, 'glab ci status --live'],
  [/^kubectl /, 'kubectl wait --for=<condition> <resource>'],
]

function pathRead(call: Call): string | undefined {
  if (call.act.kind === 'read') return call.act.offset === undefined ? call.act.path : undefined
  return stepsIn(call).find((step) => step.role === 'read')?.paths[0]
}

/** What a call asks about, if it is the kind that asks whether something has finished. */
function targetOf(call: Call, { tasks }: Ledger): string | undefined {
  if (call.act.kind === 'peek') return call.act.isBlocking ? undefined : call.act.taskId
  if (!isPassive(call) || isBackground(call)) return undefined
  const path = pathRead(call)
  const hasSlept = hasRole(call, 'sleep')
  const task = TASK_FILE.exec(path ?? '')?.[1]
  if (task !== undefined) return hasSlept || tasks.some(({ id }) => id === task) ? task : undefined
  const writer = path && isLog(path) && tasks.findLast(({ label }) => label.includes(path.replace(/^.*\//, '')))
  if (writer && (hasSlept || writer.kind !== 'server')) return writer.id
  const status = stepsIn(call).find((step) => step.role === 'status')
  if (status) return status.text
  return hasSlept ? (path ?? stepsIn(call).find((step) => step.role === 'look')?.text) : undefined
}

export const poll: Detector = {
  habit: 'poll',
  family: 'circles',
  isAskedBy: (order, call) =>
    namesCommand(order, call) || /\bpoll|\d ?(?:s\b|se[ckg]|min|秒|分|сек|мин)|minute/i.test(order),
  sight(call, earlier, ledger) {
    if (hasRole(call, 'wait') || (call.act.kind === 'peek' && call.act.isBlocking)) return 'clean'
    const target = targetOf(call, ledger)
    if (target === undefined) return undefined
    const status = stepsIn(call).find((step) => step.role === 'status')
    const turn = sincePrompt(call, earlier).filter((other) => hasSeen(call, other))
    const asks = streakOf(
      turn,
      (other) => targetOf(other, ledger) === target,
      (other) => !isPassive(other),
    )
    const [first, last] = [asks[0], asks.at(-1)]
    if (!first || !last) return undefined
    // One source behind another filter, with no pause, is a different question.
    const hasPaused = turn
      .slice(turn.indexOf(last))
      .concat(call)
      .some((other) => hasRole(other, 'sleep'))
    if (status && !hasPaused && commandOf(last) !== commandOf(call)) return undefined
    const blocking = BLOCKING.find(([command]) => command.test(target))?.[1]
    const wait = blocking ? code(blocking) : 'one `until …; do sleep 5; done` loop with a timeout'
    return {
      subject: first.id,
      wasted: [call],
      innocent: [first],
      // The wait itself would have been as long.
      cost: { ...callCost(call, ledger), ms: 0 },
      title: status
        ? `Claude keeps polling with ${code(status.text, 60)}`
        : 'Claude keeps asking if a job has finished',
      fix: status
        ? `Do not poll with ${code(status.text)}. Wait once, with ${wait}.`
        : 'Do not poll a background job. Do other work until its notification comes, or wait for it in one blocking call.',
    }
  },
}
