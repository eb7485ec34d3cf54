import type { Effect } from './effect.ts'
import type { Event } from './event.ts'
import { PRICE, usdPerToken } from './ledger/usage.ts'
import { tokensOf } from './text.ts'

/** `messages` is the text that longhaul puts into Claude's context. */
export type Errand = 'notes' | 'habit judge' | 'process judge' | 'search' | 'messages'

/** What longhaul itself has cost, at list prices. */
export type Spend = Readonly<Partial<Record<Errand, { count: number; usd: number }>>>

export type SpendEvent = { kind: 'spent'; errand: Errand; usd: number }

export const spentUsd = (spend: Spend) => Object.values(spend).reduce((sum, { usd }) => sum + usd, 0)

export const messageUsd = (text: string, model: string) => tokensOf(text.length) * PRICE.written * usdPerToken(model)

function plus(spend: Spend, errand: Errand, more: number): Spend {
  const { count = 0, usd = 0 } = spend[errand] ?? {}
  return { ...spend, [errand]: { count: count + 1, usd: usd + more } }
}

/** `effects` are those of this step, and `model` the main loop's. */
export const reduceSpend = (spend: Spend, event: Event, effects: readonly Effect[], model: string): Spend =>
  effects.reduce(
    (sum, effect) => (effect.kind === 'tell' ? plus(sum, 'messages', messageUsd(effect.text, model)) : sum),
    event.kind === 'spent' ? plus(spend, event.errand, event.usd) : spend,
  )
