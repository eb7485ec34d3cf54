import type { Ledger } from '../ledger/ledger.ts'
import type { State } from '../state.ts'
import type { Moment, Place } from './moment.ts'
import { type Handover, isBuiltin, type Obstacle, type Phase, type Way } from './phase.ts'
import { verdictOf } from './policy.ts'

/** Notes this far behind are too old to stand in for a summary. */
const MAX_NOTES_AGE_TOKENS = 45_000
const MAX_HELD = 50

export const momentOf = ({ pace, wish, survey }: Handover, ledger: Ledger, place: Place, nowMs: number): Moment => ({
  nowMs,
  place,
  contextTokens: ledger.loops.main.contextTokens,
  windowTokens: ledger.windowTokens,
  compaction: survey?.compaction ?? { atTokens: Infinity, setBy: 'host' },
  freshTokens: pace.firstTokens,
  isHeadless: survey?.surface === 'none',
  wish,
  pace,
})

export const areNotesReady = ({ notes: { readyAtTokens } }: Handover, ledger: Ledger) =>
  readyAtTokens !== undefined && ledger.loops.main.contextTokens - readyAtTokens <= MAX_NOTES_AGE_TOKENS

export const isUnderWay = (phase: Phase): phase is Extract<Phase, { fallback: unknown }> => 'fallback' in phase

/** The work that a handover waits for until the brake. A dev server or a watcher is none. */
export function runningWork({ survey, timers }: Handover, { tasks }: Ledger): Obstacle | undefined {
  if (survey?.hasAgents) return 'agent'
  if (tasks.some((task) => task.kind !== 'server')) return 'task'
  return timers === 'once' ? 'timer' : undefined
}

/** The way to a small context between turns. */
export function wayOf({ survey, hasGoal, timers }: Handover): Way {
  if (survey?.surface === 'terminal' && !hasGoal && timers === 'none') return 'fresh'
  // A script that drives a headless session would take a /compact's result for the answer to its next prompt.
  return survey?.surface === 'none' && survey.compaction.setBy === 'host' ? 'next-request' : 'compaction'
}

/** Whether the user is back from a break after which their next message starts a fresh session. */
export function isReturning(
  { handover, ledger, settings }: Pick<State, 'handover' | 'ledger' | 'settings'>,
  nowMs: number,
) {
  if (settings.handover.kind !== 'on' || settings.handover.settings.isDryRun || isUnderWay(handover.phase)) return false
  if (ledger.loops.main.status !== 'answer' || handover.survey?.surface === 'none') return false
  const verdict = verdictOf(momentOf(handover, ledger, 'break', nowMs), settings.handover.settings)
  return verdict.reason === 'idle' && areNotesReady(handover, ledger) && !runningWork(handover, ledger)
}

/** Whether a message sent now must wait. The host queues what is sent during a compaction; one too many ends the wait. */
export function isHolding(state: State, nowMs: number): boolean {
  const { phase, held } = state.handover
  if (held.texts.length >= MAX_HELD) return false
  if (held.sending > 0 || phase.kind === 'commanding') return true
  return 'way' in phase ? phase.way === 'fresh' || held.texts.length > 0 : isReturning(state, nowMs)
}

/** Whether the record answers a compaction of the main conversation, in the place of Claude Code's summary. */
export function isRecordTheAnswer({ handover, ledger, settings }: State, instructions: string): boolean {
  if (instructions.trim() !== '' || settings.handover.kind !== 'on') return false
  if (handover.phase.kind === 'swapping') return !isBuiltin(handover.phase.way)
  const { method, isDryRun } = settings.handover.settings
  return method === 'internal-handoff' && !isDryRun && areNotesReady(handover, ledger)
}
