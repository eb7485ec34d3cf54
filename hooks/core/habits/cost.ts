import type { Call } from '../ledger/call.ts'
import { PRICE, usdPerToken } from '../ledger/usage.ts'

/** Time worked, context filled, and money at list prices. */
export type Cost = { ms: number; tokens: number; usd: number }

export const FREE: Cost = { ms: 0, tokens: 0, usd: 0 }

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

/** The request that asked for a call, which read the whole context again. */
export const requestCost = ({ request }: Call): Cost => ({ ms: request.ms, tokens: 0, usd: request.usd })

/** A call that need not have been made, with its request when that asked for nothing else. */
export const callCost = (call: Call): Cost =>
  total(
    { ...fillCost(call, call.inputTokens + call.outputTokens), ms: call.workedMs },
    call.request.callCount === 1 ? requestCost(call) : FREE,
  )
