import { counted, inDollars, inPercent, inTime, inTokens } from '../amounts.ts'
import { PRICE, usdPerToken } from '../ledger/usage.ts'
import type { Area } from '../setting-values.ts'
import { notesCostOf, PAYBACK_REQUESTS, restartCostOf, restartTokensOf, writePriceOf } from './costs.ts'
import { type Cause, marksOf } from './marks.ts'
import { idleMsOf, isCacheWarm, isLeftToUsersSetting, type Moment } from './moment.ts'
import { type GoReason, hasGivenUp, type StayReason, type Verdict, verdictOf } from './policy.ts'
import type { HandoverSettings } from './settings.ts'

const CAUSES: Record<Cause, string> = {
  cost: `where a restart pays for itself within ${PAYBACK_REQUESTS} requests`,
  threshold: 'your threshold',
  window: 'as far as this window allows',
  later: 'because you put it off',
  growth: 'once the context has really grown since it was last made small',
}

const STAYS: Record<Exclude<StayReason, 'early' | 'gap'>, string> = {
  unmeasured: 'the next answer will tell how large the context is',
  useless: 'two handovers in a row freed next to nothing, so they are off until a compaction does better',
  'no-pause': 'a handover is due, and comes when the next answer ends',
  'own-compaction': 'a handover is due at the next pause, and within a turn your own compaction setting decides',
  headless: 'in a headless session your own compaction setting decides',
}

const GOES: Record<GoReason, string> = {
  cost: 'a restart pays from here',
  threshold: 'the context has reached your threshold',
  window: 'the window is nearly full',
  later: 'the context has reached the size that you put it off to',
  growth: 'the context has grown again',
  asap: 'you asked for it',
  brake: 'the context has reached the emergency brake',
  idle: 'the cache went cold during your break',
}

function gapLeftOf({ nowMs, pace: { attempt } }: Moment, { minGapMs, minGapTurns }: HandoverSettings): string {
  const { atMs = nowMs, turnsSince = 0 } = attempt ?? {}
  return `${inTime(atMs + minGapMs - nowMs)} or ${counted(minGapTurns - turnsSince, 'turn')}`
}

/** A verdict's reason as a clause, such as "a restart pays from here". */
export function reasonOf(verdict: Verdict, moment: Moment, settings: HandoverSettings): string {
  if (verdict.kind === 'offer') return `the cache went cold during your break of ${inTime(idleMsOf(moment))}`
  if (verdict.kind !== 'stay') return GOES[verdict.reason]
  if (verdict.reason === 'gap')
    return `the last try was a moment ago, and the next is ${gapLeftOf(moment, settings)} away`
  if (verdict.reason !== 'early') return STAYS[verdict.reason]
  if (moment.wish.kind === 'asap') return 'the handover that you asked for comes when this answer ends'
  return `${inTokens(marksOf(moment, settings).dueTokens - moment.contextTokens)} to go`
}

const DOINGS: Record<Verdict['kind'], string> = {
  stay: 'Staying',
  offer: 'A fresh session is on offer',
  'hand-over': 'Handing over',
  compact: 'Compacting in place',
}

function markLines(moment: Moment, settings: HandoverSettings): string[] {
  if (hasGivenUp(moment) || isLeftToUsersSetting(moment)) return []
  const { dueTokens, cause, brakeTokens } = marksOf(moment, settings)
  const { atTokens, setBy } = moment.compaction
  const where = settings.compactsInTurn && setBy === 'host' ? 'a pause or within a turn' : 'a pause'
  const when = moment.wish.kind === 'asap' ? 'the next pause' : `${where} from ${inTokens(dueTokens)}, ${CAUSES[cause]}`
  return [
    `Next handover: at ${when}.`,
    `Emergency brake: ${inTokens(brakeTokens)}.`,
    ...(atTokens < brakeTokens ? [`Claude Code compacts by itself at ${inTokens(atTokens)}.`] : []),
  ]
}

function costLines(moment: Moment, model: string): string[] {
  const { contextTokens } = moment
  const price = (cost: number) => inDollars(cost * usdPerToken(model))
  const restartTokens = restartTokensOf(moment)
  const now = `Each request re-reads the context for about ${price(PRICE.read * contextTokens)} at list prices`
  const once = price(notesCostOf(contextTokens) + restartCostOf(moment, isCacheWarm(moment) ? 'warm' : 'cold'))
  return [
    restartTokens < contextTokens
      ? `${now}; after a handover, ${price(PRICE.read * restartTokens)} (about ${inTokens(restartTokens)}). The handover itself costs about ${once}.`
      : `${now}; a handover would not make it smaller.`,
    ...(isCacheWarm(moment)
      ? []
      : [`The cache is cold: the next request here costs about ${price(writePriceOf(moment) * contextTokens)}.`]),
  ]
}

/** The text of `/sweet-spot status`. `model` is the main loop's. */
export function statusOf(moment: Moment, area: Area<HandoverSettings>, model: string): string {
  const { contextTokens, windowTokens } = moment
  const isMeasured = contextTokens > 0 && windowTokens > 0
  const context = isMeasured
    ? `Context: ${inTokens(contextTokens)} of ${inTokens(windowTokens)} (${inPercent(contextTokens, windowTokens)}).`
    : 'Context: not measured yet.'
  if (area.kind === 'off') return `${context}\nHandovers are off: handoff_method is \`none\` in /config.`
  if (area.kind === 'refused') return `${context}\nHandovers are off: ${area.reason} Change it in /config.`
  const { settings } = area
  const verdict = verdictOf(moment, settings)
  return [
    context,
    ...(windowTokens > 0 ? markLines(moment, settings) : []),
    `${DOINGS[verdict.kind]}: ${reasonOf(verdict, moment, settings)}.`,
    ...(settings.isDryRun ? ['Dry run: longhaul only says what it would do.'] : []),
    ...(isMeasured ? costLines(moment, model) : []),
  ].join('\n')
}
