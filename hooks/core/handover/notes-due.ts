import { HOUR_MS, MINUTE_MS } from '../amounts.ts'
import { marksOf } from './marks.ts'
import { idleMsOf, isCacheWarm, isLeftToUsersSetting, type Moment } from './moment.ts'
import { hasGivenUp, paysWhenCold, verdictOf } from './policy.ts'
import type { HandoverSettings } from './settings.ts'

/** When to ask again during a break: ahead of the cache's hour, and of Claude Code's own idle compaction. */
export const IDLE_NOTES_MS = 50 * MINUTE_MS

/** A few requests' growth, in which the notes get written. A swap within a turn has no countdown, so it needs more. */
const LEAD_TOKENS = { pause: 5_000, turn: 10_000 }
/** Notes may miss this much growth beyond their lead: the record carries what happened since. */
const STALE_TOKENS = 30_000
const MAX_CALLS = 2

/**
 * Whether to have notes written now, in the background. Ask after each reply, at a pause, and `IDLE_NOTES_MS` into a
 * break, but not at a pause where running work postpones the handover; tell the pace `withNotesCall`.
 * The first call comes just short of the handover. The second is kept until the swap is certain, because a turn may
 * run on for any length, and is made only if the first has gone stale by then.
 */
export function areNotesDue(moment: Moment, settings: HandoverSettings): boolean {
  const { contextTokens, pace } = moment
  if (settings.isDryRun || settings.method !== 'internal-handoff') return false
  if (contextTokens === 0 || moment.windowTokens === 0 || pace.start?.kind === 'swapped') return false
  if (!isCacheWarm(moment) || hasGivenUp(moment)) return false
  const { notes } = pace
  const isRecent = notes && contextTokens - notes.atTokens <= LEAD_TOKENS.pause + STALE_TOKENS
  if (notes && (isRecent || notes.calls >= MAX_CALLS)) return false
  if (moment.place === 'break' && pace.cacheLifeMs >= HOUR_MS && idleMsOf(moment) >= IDLE_NOTES_MS)
    return paysWhenCold(moment, settings)
  if (contextTokens + LEAD_TOKENS.turn >= moment.compaction.atTokens) return true
  if (isLeftToUsersSetting(moment)) return false
  if (verdictOf(moment, settings).kind !== 'stay') return true
  const soonTokens = contextTokens + LEAD_TOKENS[settings.compactsInTurn ? 'turn' : 'pause']
  return notes === undefined && (moment.wish.kind === 'asap' || soonTokens >= marksOf(moment, settings).dueTokens)
}
