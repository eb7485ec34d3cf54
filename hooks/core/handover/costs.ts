import { HOUR_MS } from '../amounts.ts'
import { PRICE } from '../ledger/usage.ts'
import type { Moment } from './moment.ts'

// Costs here are in units of one uncached input token.

const NOTES_TOKENS = 1_500
const RECORD_TOKENS = 5_000
/** What Claude reads again after a handover. A finished task leaves less to pick up. */
const REREAD_TOKENS = { open: 17_000, finished: 8_000 }
const REORIENTING_REQUESTS = 3
/** The system prompt and the tools open every session alike, so they stay cached. */
const CACHED_SHARE_OF_FRESH = 0.7
/** Nobody knows how long a session will go on, so a handover has to pay for itself within about one turn of work. */
export const PAYBACK_REQUESTS = 14

export type Basis = Pick<Moment, 'freshTokens' | 'pace'>

export const writePriceOf = ({ pace }: Pick<Moment, 'pace'>) =>
  pace.cacheLifeMs >= HOUR_MS ? PRICE.writtenForHour : PRICE.written

/** The context after a handover, once Claude is back at work. */
export const restartTokensOf = ({ freshTokens, pace }: Basis) => freshTokens + RECORD_TOKENS + REREAD_TOKENS[pace.task]

export const notesCostOf = (contextTokens: number) => PRICE.read * contextTokens + PRICE.output * NOTES_TOKENS

/** Writing the small context to the cache, and the requests in which Claude finds its feet. */
export function restartCostOf(basis: Basis, cache: 'warm' | 'cold'): number {
  const tokens = restartTokensOf(basis)
  const cachedTokens = cache === 'warm' ? CACHED_SHARE_OF_FRESH * basis.freshTokens : 0
  return writePriceOf(basis) * (tokens - cachedTokens) + REORIENTING_REQUESTS * PRICE.read * tokens
}

/** The size from which `PAYBACK_REQUESTS` smaller requests save what the notes and the restart cost. */
export function payingTokensOf(basis: Basis): number {
  const tokens = restartTokensOf(basis)
  const cost = notesCostOf(tokens) + restartCostOf(basis, 'warm')
  return Math.ceil(tokens + cost / (PRICE.read * (PAYBACK_REQUESTS - 1)))
}

/** What starting fresh saves over writing the whole context to a cold cache again; negative when it costs more. */
export const coldSavingOf = (moment: Moment) =>
  writePriceOf(moment) * moment.contextTokens - notesCostOf(moment.contextTokens) - restartCostOf(moment, 'cold')
