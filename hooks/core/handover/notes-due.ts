import { HOUR_MS, MINUTE_MS } from '../amounts.ts'
import { marksOf } from './marks.ts'
import { idleMsOf, isCacheWarm, type Moment } from './moment.ts'
import { hasGivenUp, paysWhenCold, verdictOf } from './policy.ts'
import type { HandoverSettings } from './settings.ts'

/** When to ask again during a break: ahead of the cache's hour, and of Claude Code's own idle compaction. */
export const IDLE_NOTES_MS = 50 * MINUTE_MS

/** A few requests' growth, which is about as long as the notes take to write. */
const LEAD_TOKENS = 10_000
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
  if (notes && (notes.calls >= MAX_CALLS || contextTokens - notes.atTokens <= STALE_TOKENS)) return false
  if (moment.place === 'break' && pace.cacheLifeMs >= HOUR_MS && idleMsOf(moment) >= IDLE_NOTES_MS)
    return paysWhenCold(moment, settings)
  const soonTokens = contextTokens + LEAD_TOKENS
  if (soonTokens >= moment.compaction.atTokens || verdictOf(moment, settings).kind !== 'stay') return true
  return notes === undefined && (moment.wish.kind === 'asap' || soonTokens >= marksOf(moment, settings).dueTokens)
}
