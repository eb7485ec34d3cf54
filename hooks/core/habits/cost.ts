import type { Call } from '../ledger/call.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { loopOf } from '../ledger/loop.ts'
import { PRICE, usdPerToken } from '../ledger/usage.ts'

/** Time worked, context filled, and money at list prices. */
export type Cost = { ms: number; tokens: number; usd: number }

export const FREE: Cost = { ms: 0, tokens: 0, usd: 0 }

/** The part of a request's time that passes before the model writes anything. */
const ROUND_TRIP_MS = 2_000

export const total = (...costs: readonly Cost[]): Cost =>
  costs.reduce(
    (sum, cost) => ({ ms: sum.ms + cost.ms, tokens: sum.tokens + cost.tokens, usd: sum.usd + cost.usd }),
    FREE,
  )

export const scaled = (cost: Cost, factor: number): Cost => ({
  ms: cost.ms * factor,
  tokens: cost.tokens * factor,
  usd: cost.usd * factor,
})

/** Putting `tokens` of a call's result into the context. Carrying them afterwards is added as it happens. */
export const fillCost = ({ request }: Call, tokens: number): Cost => ({
  ms: 0,
  tokens,
  usd: tokens * PRICE.written * usdPerToken(request.model),
})

/** Having the model write `tokens` of a call's input, which then stay in the context. */
export const writingCost = (call: Call, tokens: number): Cost =>
  total(fillCost(call, tokens), {
    ms: (call.request.ms * tokens) / call.inputTokens / call.request.callCount,
    tokens: 0,
    usd: tokens * PRICE.output * usdPerToken(call.request.model),
  })

/** What folding a recent call's request into another would spare: one read of the whole context. No time is known. */
export const requestCost = ({ request, loop }: Call, { loops }: Ledger): Cost => ({
  ms: 0,
  tokens: 0,
  usd: Math.min(request.usd, loopOf(loops, loop).contextTokens * PRICE.read * usdPerToken(request.model)),
})

/** The newest call, had it not been made, with its request when that asked for nothing else. */
export const callCost = (call: Call, ledger: Ledger): Cost =>
  total(
    { ...fillCost(call, call.inputTokens + call.outputTokens), ms: call.workedMs },
    call.request.callCount === 1
      ? { ...requestCost(call, ledger), ms: Math.min(call.request.ms, ROUND_TRIP_MS) }
      : FREE,
  )
