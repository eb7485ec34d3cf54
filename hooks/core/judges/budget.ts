import { z } from '../../libs.ts'
import { HOUR_MS, MINUTE_MS } from '../amounts.ts'
import { PRICE, usdPerToken } from '../ledger/usage.ts'
import { MAX_REPLY_TOKENS, type Question } from './prompts.ts'

const amount = z.number().check(z.gte(0))

/** What the judges have drawn on. It outlasts a reload, a handover and `/saver reset`. */
export const Account = z.object({
  /** Every run but the opening one. A run under way, or one whose cost never became known, counts at its worst. */
  usd: amount,
  opening: z.enum(['unused', 'used']),
  /** The part of the session's cost that the ledger no longer holds. */
  earlierUsd: amount,
  /** Failed runs in a row, and when the next automatic one may start. */
  failures: amount,
  notBeforeMs: amount,
})
export type Account = z.infer<typeof Account>

export const NEW_ACCOUNT: Account = { usd: 0, opening: 'unused', earlierUsd: 0, failures: 0, notBeforeMs: 0 }

/** What the host and the API put around a question. */
const FRAME_TOKENS = 500
/** Hashes and paths come near two characters a token; prose has four. */
const MIN_ASCII_PER_TOKEN = 2
const MAX_TOKENS_PER_OTHER = 2
const FIRST_BACKOFF_MS = 5 * MINUTE_MS
const MAX_BACKOFF_MS = 2 * HOUR_MS

/** The most that asking can cost: densely tokenised, nothing read from cache, and the longest reply. */
export function worstUsdOf({ system, prompt, schema }: Question, model: string): number {
  const text = system + prompt + JSON.stringify(schema)
  const others = text.replace(/[\n -~]+/g, '').length
  const tokens = FRAME_TOKENS + (text.length - others) / MIN_ASCII_PER_TOKEN + others * MAX_TOKENS_PER_OTHER
  return usdPerToken(model) * (tokens * PRICE.written + MAX_REPLY_TOKENS * PRICE.output)
}

/** What automatic runs may still spend; negative after checks that the user asked for. */
export const leftUsdOf = (account: Account, ledgerUsd: number, budgetPercent: number) =>
  ((account.earlierUsd + ledgerUsd) * budgetPercent) / 100 - account.usd

export const afterSuccess = (account: Account): Account => ({ ...account, failures: 0, notBeforeMs: 0 })

export const afterFailure = (account: Account, atMs: number): Account => ({
  ...account,
  failures: account.failures + 1,
  notBeforeMs: atMs + Math.min(MAX_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** account.failures),
})
