import { appended } from '../bounded.ts'
import type { Call } from '../ledger/call.ts'
import { MAIN } from '../ledger/event.ts'

const MAX_LANDMARKS = 100
const SLOW_MS = 30_000
const MERGE = /^git (?:-C \S+ )?(?:merge|rebase|cherry-pick|pull)(?: |$)/

function isLandmark({ act, loop, outcome, workedMs }: Call): boolean {
  if (outcome === 'skipped') return false
  if (act.kind === 'agent' || act.kind === 'workflow') return true
  if (loop !== MAIN) return false
  if (workedMs >= SLOW_MS) return true
  return (
    act.kind === 'shell' &&
    act.steps.some(({ role, text }) => role === 'check' || role === 'commit' || role === 'publish' || MERGE.test(text))
  )
}

/** The calls that show how work is organised, kept for longer than the ledger keeps its rows. */
export const withLandmarks = (landmarks: readonly Call[], entered: readonly Call[]) =>
  entered.some(isLandmark)
    ? appended(
        landmarks,
        entered.filter(isLandmark).map((call) => ({ ...call, output: '' })),
        MAX_LANDMARKS,
      )
    : landmarks
