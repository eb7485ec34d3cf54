import { MINUTE_MS } from '../amounts.ts'
import { countOf, stringOf } from '../fields.ts'
import type { Act } from './act.ts'
import type { Call } from './call.ts'
import type { CallEvent } from './event.ts'
import { type Loops, loopOf } from './loop.ts'
import type { Step } from './shell/step.ts'

const QUICK_MS = 1_000
const DEFAULT_TIMEOUT_MS = 2 * MINUTE_MS
const MAX_TIMEOUT_MS = 10 * MINUTE_MS
const QUICK_ROLES: ReadonlySet<Step['role']> = new Set(['read', 'look', 'status', 'commit', 'publish', 'sleep'])

type Shell = Extract<Act, { kind: 'shell' }>

/** Besides those roles: git, and the file commands whose writes are known. */
const isQuick = ({ role, text, writes }: Step) =>
  QUICK_ROLES.has(role) || (role === 'other' && (writes !== 'unknown' || text.startsWith('git ')))

const isSameRun = ({ act, outcome }: Call, { steps }: Shell) =>
  outcome === 'ok' &&
  act.kind === 'shell' &&
  !act.isBackground &&
  act.steps.length === steps.length &&
  act.steps.every((step, index) => step.text === steps[index]?.text && step.dir === steps[index]?.dir)

/** The longest that a command can be believed to have run, when only the time to its result is known. */
function shellBoundMs(event: CallEvent, act: Shell, earlier: readonly Call[]): number {
  const sleptMs = act.steps.reduce((sum, step) => sum + (step.role === 'sleep' ? step.ms : 0), 0)
  if (act.isBackground) return QUICK_MS
  if (act.report?.printedMs !== undefined) return sleptMs + act.report.printedMs
  if (act.steps.every(isQuick)) return sleptMs + QUICK_MS
  const lastRunMs = earlier.findLast((call) => isSameRun(call, act))?.workedMs
  if (event.elapsedMs > MAX_TIMEOUT_MS) return lastRunMs ?? QUICK_MS
  return Math.min(countOf(event.input.timeout) ?? DEFAULT_TIMEOUT_MS, 2 * (lastRunMs || Infinity))
}

/** How long a call ran. A transcript's times include any wait at a permission prompt, so there it errs low. */
export function ranMsOf(event: CallEvent, act: Act, earlier: readonly Call[], loops: Loops): number {
  if (act.kind === 'ask') return 0
  if (act.kind === 'agent' && !act.isBackground) {
    // An agent waits at permission prompts too, so its own rows say more than its run time does.
    return Math.min(event.elapsedMs, loopOf(loops, stringOf(event.result.agentId)).workedMs || MAX_TIMEOUT_MS)
  }
  if (event.ranMs !== undefined) return event.ranMs
  if (act.kind === 'shell') return Math.min(event.elapsedMs, shellBoundMs(event, act, earlier))
  return Math.min(event.elapsedMs, act.kind === 'peek' && act.isBlocking ? MAX_TIMEOUT_MS : QUICK_MS)
}
