import { type Call, writesOf } from '../../ledger/call.ts'
import { loopOf } from '../../ledger/loop.ts'
import type { Step } from '../../ledger/shell/step.ts'
import { code } from '../../text.ts'
import { FREE } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { isLog, isProse } from './changes.ts'
import { isCommitting } from './commits.ts'
import { asksForTests, namesCommand } from './orders.ts'
import { hasRole, hasRun, isBackground, quoted, reportIn, stepsIn } from './steps.ts'
import { after, sincePrompt } from './streak.ts'

const MIN_SUITE_MS = 10_000
/** What a narrow run is taken to need, until the session has made one. */
const NARROW_MS = 3_000
const SMALL_EDIT = { files: 3, tokens: 2_000 }

/** A formatter may touch any file, and leaves a small edit small. */
const FORMATS = /^(?:\S+ ){0,3}(?:\w{0,4}fmt|format|prettier|black|isort)\b| --fix\b/

type Check = Extract<Step, { role: 'check' }>

const testsIn = (call: Call) =>
  stepsIn(call).filter((step): step is Check => step.role === 'check' && step.check === 'test')

const narrowIn = (call: Call) => testsIn(call).find((step) => !step.isWhole)

function codeWritten(call: Call): readonly string[] | 'unknown' {
  const steps = stepsIn(call).filter(({ text }) => !FORMATS.test(text))
  const writes = writesOf(call.act.kind === 'shell' ? { ...call, act: { ...call.act, steps } } : call)
  return writes === 'unknown' ? writes : writes.filter((path) => !isProse(path) && !isLog(path))
}

function isSmallEdit(calls: readonly Call[]): boolean {
  const edits = calls.filter((call) => codeWritten(call).length > 0)
  if (edits.length === 0 || edits.some((call) => codeWritten(call) === 'unknown')) return false
  const tokens = edits.reduce((sum, call) => sum + call.inputTokens, 0)
  return new Set(edits.flatMap(codeWritten)).size <= SMALL_EDIT.files && tokens <= SMALL_EDIT.tokens
}

/** Failures in more files than a small edit touches, or in as many tests where a runner names no file. */
const failsWidely = (run: Call) =>
  new Set(reportIn(run)?.failing.map((name) => name.split(/[: ]/, 1).join())).size > SMALL_EDIT.files

export const fullSuite: Detector = {
  habit: 'full-suite',
  family: 'expense',
  isAskedBy: asksForTests,
  sight(call, earlier, { root, loops }) {
    const suite = testsIn(call).find((step) => step.isWhole) ?? narrowIn(call)
    if (!suite || isBackground(call) || isCommitting(call)) return undefined
    const turn = sincePrompt(call, earlier)
    const last = turn.findLast(
      (other) => other.loop === call.loop && other.outcome !== 'skipped' && testsIn(other).length > 0,
    )
    const between = last ? after(last, turn) : turn
    if (!isSmallEdit([...between, call])) return undefined
    if (!suite.isWhole) return 'clean'
    if (!last || !hasRun(last, suite) || call.workedMs < MIN_SUITE_MS) return undefined
    const isGoal = namesCommand(loopOf(loops, call.loop).asked, call)
    if (last.outcome === 'failed' && (call.outcome === 'ok' || isGoal || failsWidely(last))) return undefined
    if (between.some((other) => isCommitting(other) || hasRole(other, 'install'))) return undefined
    const narrowRun = earlier.findLast(
      (other) => other.workedMs < call.workedMs / 2 && narrowIn(other)?.dir === suite.dir,
    )
    const narrower = (narrowRun && narrowIn(narrowRun)?.text) ?? suite.narrower
    const example = narrower === undefined ? '' : `, as in ${code(narrower)}`
    // Beside other commands, only the runner's printed time is the suite's.
    const ms = Math.min(call.workedMs, (stepsIn(call).length > 1 && reportIn(call)?.printedMs) || Infinity)
    return {
      subject: `${suite.dir} ${suite.text}`,
      wasted: [call],
      innocent: [last],
      cost: { ...FREE, ms: Math.max(0, ms - (narrowRun?.workedMs ?? NARROW_MS)) },
      title: `Claude keeps running ${code(suite.text, 60)} or another whole suite after small edits`,
      fix: `After an edit, run only the tests that cover it${example}. Run ${quoted(suite, root)} once, when the work is done or before a commit.`,
    }
  },
}
