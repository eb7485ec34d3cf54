import { payingTokensOf } from './costs.ts'
import type { Moment, Wish } from './moment.ts'
import { type HandoverSettings, MIN_THRESHOLD_TOKENS } from './settings.ts'

/** What put the next handover where it is. */
export type Cause = 'cost' | 'threshold' | 'window' | 'later' | 'growth'

/** The context sizes at which the next handover comes, and at which it stops waiting for anything. */
export type Marks = { dueTokens: number; cause: Cause; brakeTokens: number }

const DUE_SHARE_OF_WINDOW = 0.8
const BRAKE_SHARE_OF_WINDOW = 0.9
const BRAKE_PAST_TOKENS = 150_000
const REAL_GROWTH_TOKENS = 30_000

/** A context that was made small must reach this size before it is handed over again. */
export const rearmTokensOf = ({ pace: { start } }: Moment) =>
  start?.kind === 'measured' ? start.tokens + REAL_GROWTH_TOKENS : 0

export function marksOf(moment: Moment, { thresholdTokens }: HandoverSettings): Marks {
  const { windowTokens, wish } = moment
  const isByCost = thresholdTokens === 'unset'
  const wantedTokens = isByCost ? Math.max(MIN_THRESHOLD_TOKENS, payingTokensOf(moment)) : thresholdTokens
  const dueTokens = Math.min(wantedTokens, Math.floor(DUE_SHARE_OF_WINDOW * windowTokens))
  const brakeTokens = Math.min(dueTokens + BRAKE_PAST_TOKENS, Math.floor(BRAKE_SHARE_OF_WINDOW * windowTokens))
  const laterTokens = wish.kind === 'later' ? Math.min(wish.untilTokens, brakeTokens) : 0
  const rearmTokens = rearmTokensOf(moment)
  if (rearmTokens > Math.max(dueTokens, laterTokens))
    return { dueTokens: rearmTokens, cause: 'growth', brakeTokens: Math.max(brakeTokens, rearmTokens) }
  if (laterTokens > dueTokens) return { dueTokens: laterTokens, cause: 'later', brakeTokens }
  if (dueTokens < wantedTokens) return { dueTokens, cause: 'window', brakeTokens }
  return { dueTokens, cause: isByCost ? 'cost' : 'threshold', brakeTokens }
}

/** The wish that moves the next handover back by `tokens`: from its mark, or from here when that is already passed. */
export const laterBy = (moment: Moment, settings: HandoverSettings, tokens: number): Wish => ({
  kind: 'later',
  untilTokens: Math.max(moment.contextTokens, marksOf(moment, settings).dueTokens) + tokens,
})
