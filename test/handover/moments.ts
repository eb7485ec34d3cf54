import { NO_PACE } from '../../hooks/core/handover/pace.ts'
import { DEFAULT_HANDOVER } from '../../hooks/core/handover/settings.ts'

/** A pause on a 1M window with a warm cache, in a project whose sessions start at 30k. */
export const at = (contextTokens, { pace = {}, ...rest } = {}) => ({
  nowMs: 0,
  place: 'pause',
  contextTokens,
  windowTokens: 1_000_000,
  compaction: { atTokens: 367_000, setBy: 'host' },
  freshTokens: 30_000,
  wish: { kind: 'none' },
  pace: { ...NO_PACE, ...pace },
  ...rest,
})

export const SMALL_WINDOW = { windowTokens: 200_000, compaction: { atTokens: 167_000, setBy: 'host' } }

export const set = (changes = {}) => ({ ...DEFAULT_HANDOVER, ...changes })
