import { type Call, writesOf } from '../../ledger/call.ts'
import type { Ledger } from '../../ledger/ledger.ts'
import { loopOf } from '../../ledger/loop.ts'
import type { Step } from '../../ledger/shell/step.ts'
import { code } from '../../text.ts'
import { callCost } from '../cost.ts'
import type { Detector, Waste } from '../detector.ts'
import { isLog, isPassive, isPassiveStep, isProse, mayChange } from './changes.ts'
import { isCommitting, isReviewing, speaksOfCommit } from './commits.ts'
import { asksForRepeats, asksForTests } from './orders.ts'
import { commandOf, hasRole, hasRun, isBackground, quoted, reportIn, stepsIn } from './steps.ts'
import { after, hasSeen, sincePrompt } from './streak.ts'

const READS_PROSE = /doc|markdown|\.md|prettier|spell|format|fmt|book|site/i
const LOOPS = /(?:^|[;&\n] ?)(?:for|while|until) /
const MIN_SLOW_MS = 10_000

/** How a call started its check: everything typed between any leading `cd` and the first pipe or redirection. */
const launchOf = (call: Call) =>
  commandOf(call)
    .replace(/^cd [^&;]+(?:&&|;)/, '')
    .split(/[|>]/, 1)
    .join()
    .replace(/[2&]$/, '')
    .trim()

/** One plain retry of a failure, or another way to launch a check that may never have started or finished. */
function isNewAttempt(call: Call, last: Call): boolean {
  if (last.outcome === 'failed' && commandOf(last) === commandOf(call)) return true
  return reportIn(last)?.verdict !== 'passed' && launchOf(last) !== launchOf(call)
}

/** Whether anything from the `last` run on gives a reason to run `check` again. */
function hasReason(check: Step, last: Call, between: readonly Call[]): boolean {
  const matters = (path: string) => !isLog(path) && (!isProse(path) || READS_PROSE.test(check.text))
  const steps = stepsIn(last)
  const rest = steps.slice(steps.findLastIndex((step) => step.text === check.text) + 1)
  if (rest.some((step) => step.role === 'install' || step.writes === 'unknown' || step.writes.some(matters)))
    return true
  // A failure may have its cause outside the tree, so there any action may be a remedy.
  if (last.outcome === 'failed') return !between.every(isPassive)
  return between.some((call) => mayChange(call, matters) || hasRole(call, 'install') || isCommitting(call))
}

/** Notes, a changelog or a ticked to-do: the last run that follows them may be about to guard a commit. */
const isWrappingUp = (call: Call) => call.act.kind === 'todo' || writesOf(call).length > 0

function wasteOf(call: Call, last: Call, step: Step, earlier: readonly Call[], ledger: Ledger): Waste {
  const isRefiltered = commandOf(last) !== commandOf(call) && stepsIn(last).some(({ isFiltered }) => isFiltered)
  const command = quoted(step, ledger.root)
  const kind = step.role === 'check' ? 'check' : 'slow command'
  const opening = isRefiltered
    ? `Save the output of ${command} to a file once, and search that. Its last result, or any ${kind}'s,`
    : `The last result of ${command}, or any ${kind},`
  return {
    subject: `${call.loop} ${call.turn} ${step.dir} ${step.text} ${earlier.findLast((other) => hasRole(other, 'commit'))?.id}`,
    wasted: [call],
    innocent: [last],
    cost: callCost(call, ledger),
    title: `Claude keeps running ${code(step.text, 60)} again with no code changed`,
    fix: `${opening} stands until something changes: run it again sooner only if asked, or if it may be flaky.`,
  }
}

/** A slow command that is no check may be meant to run twice, but not straight away and only to filter it anew. */
function refiltered(call: Call, earlier: readonly Call[], ledger: Ledger): Waste | undefined {
  const [step, next] = stepsIn(call)
  if (call.workedMs < MIN_SLOW_MS || next || (step?.role !== 'other' && step?.role !== 'look')) return undefined
  const last = earlier.at(-1)
  if (!last || !hasSeen(call, last) || last.turn !== call.turn || last.outsideChanges !== call.outsideChanges)
    return undefined
  const wasPiped = stepsIn(last).length === 1 && hasRun(last, step) && commandOf(last).includes('|')
  const isSameRun = wasPiped && last.outcome === 'ok' && last.workedMs >= MIN_SLOW_MS && !commandOf(call).includes('<')
  if (!isSameRun || !step.isFiltered || commandOf(last) === commandOf(call)) return undefined
  return wasteOf(call, last, step, earlier, ledger)
}

export const rerun: Detector = {
  habit: 'rerun',
  family: 'circles',
  isAskedBy: (order, call) => asksForRepeats(order) && asksForTests(order, call),
  sight(call, earlier, ledger) {
    const checks = stepsIn(call).filter((step) => !isPassiveStep(step))
    const [check] = checks
    const onlyChecks = (step: Step) => step.role === 'check' && step.writes !== 'unknown' && step.writes.every(isLog)
    if (isBackground(call) || LOOPS.test(commandOf(call))) return undefined
    if (!check || !checks.every(onlyChecks)) return refiltered(call, earlier, ledger)
    const turn = sincePrompt(call, earlier)
    const isRun = (other: Call) =>
      other.outcome !== 'skipped' && hasSeen(call, other) && checks.every((step) => hasRun(other, step))
    const last = turn.findLast(isRun)
    if (!last || isBackground(last) || hasRole(call, 'sleep')) return undefined
    if (last.outsideChanges !== call.outsideChanges || hasReason(check, last, after(last, turn))) return 'clean'
    if (isNewAttempt(call, last)) return undefined
    const before = turn.findLast((other) => other !== last && isRun(other))
    const isFirstRepeat = !before || hasReason(check, before, after(before, turn))
    const isCommitDue = after(last, turn).some(isReviewing) || speaksOfCommit(loopOf(ledger.loops, call.loop).asked)
    const mayBeFinal = isFirstRepeat && last.outcome === 'ok'
    if (mayBeFinal && isCommitDue) return undefined
    const minSightings = mayBeFinal && after(last, turn).some(isWrappingUp) ? 2 : undefined
    return { ...wasteOf(call, last, check, earlier, ledger), minSightings }
  },
}
