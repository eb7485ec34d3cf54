import type { Call } from '../../ledger/call.ts'
import type { Ledger } from '../../ledger/ledger.ts'
import { code } from '../../text.ts'
import { callCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { isLog, isPassive } from './changes.ts'
import { namesCommand } from './orders.ts'
import { commandOf, hasRole, isBackground, stepsIn } from './steps.ts'
import { after, hasSeen, sincePrompt, streakOf } from './streak.ts'

const TASK_FILE = /\/tasks\/([\w-]+)\.output$/
const BLOCKING: readonly (readonly [RegExp, string])[] = [
  [/^gh run /, 'gh run watch <id> --exit-status'],
  [/^gh pr checks/, 'gh pr checks --watch'],
  [/^glab ci /, 'glab ci status --live'],
  [/^kubectl /, 'kubectl wait --for=<condition> <resource>'],
]
const DONE = /\b(?:completed?|succe(?:ss|eded)|pass(?:ed)?|fail(?:ed|ure)?|killed|finished)\b/i
const UNDER_WAY = /\b(?:running|pending|queued|waiting|in.progress)\b/i
const STATE_CHARS = 2_000
/** A few asks about a job this young are one short wait. */
const SHORT_WAIT = { ms: 10_000, sightings: 4 }

/** Whether an ask is the one that brought the result. */
function delivers(call: Call, last: Call): boolean {
  const isOver = (text: string) => {
    const state = /<status>(\w+)</.exec(text)?.[1] ?? text.slice(0, STATE_CHARS)
    return DONE.test(state) && !UNDER_WAY.test(state)
  }
  const tellsState = call.act.kind === 'peek' || hasRole(call, 'status')
  return tellsState && isOver(call.output) && !isOver(last.output)
}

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
    const turn = sincePrompt(call, earlier)
    const asks = streakOf(
      turn,
      (other) => hasSeen(call, other) && targetOf(other, ledger) === target,
      (other) => hasSeen(call, other) && !isPassive(other),
    )
    const [first, last] = [asks[0], asks.at(-1)]
    if (!first || !last || delivers(call, last)) return undefined
    // One source behind another filter, with no pause, is a different question.
    const hasPaused = [last, ...after(last, turn), call].some(
      (other) => other.loop === call.loop && hasRole(other, 'sleep'),
    )
    if (status && !hasPaused && commandOf(last) !== commandOf(call)) return undefined
    const launch = turn[turn.indexOf(first) - 1]
    const isShortWait = launch && isBackground(launch) && call.atMs - launch.atMs < SHORT_WAIT.ms
    const blocking = BLOCKING.find(([command]) => command.test(target))?.[1]
    const wait = blocking ? code(blocking) : 'one `until …; do sleep 5; done` loop with a timeout'
    return {
      subject: first.id,
      wasted: [call],
      innocent: [first],
      minSightings: isShortWait ? SHORT_WAIT.sightings : undefined,
      // The wait itself would have been as long.
      cost: { ...callCost(call, ledger), ms: 0 },
      title: status
        ? `Claude keeps polling, as with ${code(status.text, 60)}`
        : 'Claude keeps asking if a job has finished',
      fix: status
        ? `Do not poll, as with ${code(status.text)}. Wait once, with ${wait}.`
        : 'Do not poll a background job. Do other work until its notification comes, or wait for it in one blocking call.',
    }
  },
}
