import type { Pace } from './pace.ts'

/**
 * `pause`: the main loop has just ended in an answer. `break`: the same, but the user has been away since;
 * the pace knows for how long. `turn`: anywhere else.
 */
export type Place = 'pause' | 'break' | 'turn'

/** What the user asked of the next handover. It ends with that handover. */
export type Wish = { kind: 'none' } | { kind: 'asap' } | { kind: 'later'; untilTokens: number }

/** All that the policy looks at. */
export type Moment = {
  nowMs: number
  place: Place
  /** The size of the latest request; 0 in a context that has sent none. */
  contextTokens: number
  /** 0 until the host has said. */
  windowTokens: number
  /** Where Claude Code compacts by itself (`Infinity` for never), and who chose that. */
  compaction: { atTokens: number; setBy: 'host' | 'user' }
  isHeadless?: boolean
  /** The size of a fresh session's first request. */
  freshTokens: number
  wish: Wish
  pace: Pace
}

/** Headless, only a /compact could get past the user's own setting, and a script would take its result for an answer. */
export const isLeftToUsersSetting = ({ isHeadless, compaction, wish }: Moment) =>
  isHeadless === true && compaction.setBy === 'user' && wish.kind !== 'asap'

export const idleMsOf = ({ nowMs, pace }: Moment) => nowMs - pace.repliedAtMs

export const isCacheWarm = (moment: Moment) => idleMsOf(moment) < moment.pace.cacheLifeMs
