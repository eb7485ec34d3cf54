import { HOUR_MS } from '../amounts.ts'
import { coldSavingOf } from './costs.ts'
import { type Cause, marksOf, rearmTokensOf } from './marks.ts'
import { isCacheWarm, isLeftToUsersSetting, type Moment } from './moment.ts'
import type { HandoverSettings } from './settings.ts'

export type StayReason =
  /** The context or the window has no known size yet. */
  | 'unmeasured'
  /** Two handovers in a row freed next to nothing. */
  | 'useless'
  | 'early'
  | 'gap'
  /** It is due, and comes when the next answer ends. */
  | 'no-pause'
  /** `in_turn` gives way to the user's own compaction setting. */
  | 'own-compaction'
  /** And so does every handover of a headless session. */
  | 'headless'

export type GoReason = Cause | 'asap' | 'brake' | 'idle'

/** Past the `brake`, a handover no longer waits for running work, and cannot be put off. */
export type Verdict =
  | { kind: 'stay'; reason: StayReason }
  | { kind: 'offer'; reason: 'cold-cache' }
  | { kind: 'hand-over' | 'compact'; reason: GoReason; isPastBrake: boolean }

const MAX_USELESS_TRIES = 2

const stay = (reason: StayReason): Verdict => ({ kind: 'stay', reason })

export const hasGivenUp = ({ pace }: Pick<Moment, 'pace'>) => pace.uselessTries >= MAX_USELESS_TRIES

const isInGap = ({ nowMs, pace: { attempt } }: Moment, { minGapMs, minGapTurns }: HandoverSettings) =>
  attempt !== undefined && nowMs - attempt.atMs < minGapMs && attempt.turnsSince < minGapTurns

/** Whether a return to a cold cache would be better spent in a fresh session. */
export const paysWhenCold = (moment: Moment, settings: HandoverSettings) =>
  settings.handsOverWhenIdle &&
  moment.wish.kind !== 'later' &&
  moment.contextTokens >= rearmTokensOf(moment) &&
  coldSavingOf(moment) > 0

/** Whether to move to a small context now, and why. Running work, drafts, dialogs and `dry_run` are the caller's. */
export function verdictOf(moment: Moment, settings: HandoverSettings): Verdict {
  const { place, contextTokens, pace } = moment
  if (contextTokens === 0 || moment.windowTokens === 0 || pace.start?.kind === 'swapped') return stay('unmeasured')
  const { dueTokens, cause, brakeTokens } = marksOf(moment, settings)
  const isPastBrake = contextTokens >= brakeTokens
  const go = (reason: GoReason): Verdict => ({ kind: place === 'turn' ? 'compact' : 'hand-over', reason, isPastBrake })
  if (moment.wish.kind === 'asap' && place !== 'turn') return go('asap')
  if (hasGivenUp(moment)) return stay('useless')
  if (isLeftToUsersSetting(moment)) return stay('headless')
  if (place === 'break' && !isCacheWarm(moment) && paysWhenCold(moment, settings)) {
    if (pace.cacheLifeMs < HOUR_MS) return { kind: 'offer', reason: 'cold-cache' }
    return isInGap(moment, settings) ? stay('gap') : go('idle')
  }
  if (contextTokens < dueTokens) return stay('early')
  if (place === 'break' || (place === 'turn' && !settings.compactsInTurn)) return stay('no-pause')
  if (place === 'turn' && moment.compaction.setBy === 'user') return stay('own-compaction')
  return isInGap(moment, settings) ? stay('gap') : go(isPastBrake ? 'brake' : cause)
}
