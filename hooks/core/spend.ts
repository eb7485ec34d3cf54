import { z } from '../libs.ts'
import type { Effect } from './effect.ts'
import type { Event } from './event.ts'
import { PRICE, usdPerToken } from './ledger/usage.ts'
import { tokensOf } from './text.ts'

/** `messages` is the text that longhaul puts into Claude's context. */
const ERRANDS = ['notes', 'habit judge', 'process judge', 'search', 'messages'] as const
export type Errand = (typeof ERRANDS)[number]

/** What longhaul itself has cost, at list prices. */
export const Spend = z.partialRecord(z.enum(ERRANDS), z.object({ count: z.number(), usd: z.number() }))
export type Spend = Readonly<z.infer<typeof Spend>>

export type SpendEvent = { kind: 'spent'; errand: Errand; usd: number }

export const spentUsd = (spend: Spend) => Object.values(spend).reduce((sum, { usd }) => sum + usd, 0)

/** The errands that were run, the dearest first. */
export const spentByErrand = (spend: Spend) =>
  Object.entries(spend)
    .map(([errand, sums]) => ({ errand, ...sums }))
    .sort((a, b) => b.usd - a.usd)

export const messageUsd = (text: string, model: string) => tokensOf(text.length) * PRICE.written * usdPerToken(model)

function plus(spend: Spend, errand: Errand, more: number): Spend {
  const { count = 0, usd = 0 } = spend[errand] ?? {}
  return { ...spend, [errand]: { count: count + 1, usd: usd + more } }
}

function afterEvent(spend: Spend, event: Event): Spend {
  if (event.kind === 'spent') return plus(spend, event.errand, event.usd)
  // The books hold what a replay can only guess at.
  if (event.kind === 'books-read' && event.books) return { ...spend, ...event.books.spend }
  return event.kind === 'reset' ? {} : spend
}

/** `effects` are those of this step, and `model` the main loop's. */
export const reduceSpend = (spend: Spend, event: Event, effects: readonly Effect[], model: string): Spend =>
  effects.reduce(
    (sum, effect) => (effect.kind === 'tell' ? plus(sum, 'messages', messageUsd(effect.text, model)) : sum),
    afterEvent(spend, event),
  )
