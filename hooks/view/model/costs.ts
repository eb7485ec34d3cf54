import { inDollars, inTime, inTokens } from '../../core/amounts.ts'
import type { Cost } from '../../core/habits/cost.ts'

const SHOWN_MS = 500

/** Dollars are never a bill, and are marked as an estimate wherever they are drawn. */
export const estimated = (usd: number) => inDollars(usd).replace(/^(?!<)/, '~')

export const ESTIMATE_NOTE = '~$ is an estimate at list prices'

/** The time and the context in a cost, less whichever is nothing. */
export const measuresOf = ({ ms, tokens }: Cost): readonly string[] => [
  ...(Math.abs(ms) >= SHOWN_MS ? [inTime(ms)] : []),
  ...(Math.abs(tokens) >= 1 ? [`${inTokens(tokens)} tokens`] : []),
]

/** `6m, 12k tokens, ~$0.31`; empty for no cost. */
export const inWords = (cost: Cost) =>
  [...measuresOf(cost), ...(cost.usd === 0 ? [] : [estimated(cost.usd)])].join(', ')

/** Time, context and money at fixed widths, for a table. What is nothing is left blank. */
export const inColumns = ({ ms, tokens, usd }: Cost) =>
  (ms >= SHOWN_MS ? inTime(ms) : '') +
  (tokens >= 1 ? inTokens(tokens) : '').padStart(6) +
  (usd > 0 ? estimated(usd) : '').padStart(8)
