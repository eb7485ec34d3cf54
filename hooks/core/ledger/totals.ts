import { renewed } from '../bounded.ts'
import type { Act } from './act.ts'
import type { Call } from './call.ts'
import { MAIN, type ReplyEvent } from './event.ts'
import { contextOf, PRICE, usdOf, usdPerToken } from './usage.ts'

export type Purpose = 'model' | 'checks' | 'commands' | 'reads' | 'searches' | 'edits' | 'agents' | 'other'

/** The whole session in sums, which outlast the rows that they came from. */
export type Totals = {
  /** When the first request that they count was made. */
  sinceMs: number
  turns: number
  requests: number
  calls: number
  agents: number
  compactions: number
  usd: number
  models: readonly { model: string; usd: number }[]
  /** The main loop's time, and what entered its context. A subagent's work shows there as `agents`. */
  ms: Readonly<Record<Purpose, number>>
  tokens: Readonly<Record<Purpose, number>>
  /** Requests that wrote most of their context to the cache again, and what that cost over reading it. */
  cold: { requests: number; tokens: number; usd: number }
}

const NOTHING = { model: 0, checks: 0, commands: 0, reads: 0, searches: 0, edits: 0, agents: 0, other: 0 }
const MAX_MODELS = 16

export const NO_TOTALS: Totals = {
  sinceMs: 0,
  turns: 0,
  requests: 0,
  calls: 0,
  agents: 0,
  compactions: 0,
  usd: 0,
  models: [],
  ms: NOTHING,
  tokens: NOTHING,
  cold: { requests: 0, tokens: 0, usd: 0 },
}

const PURPOSES: Partial<Record<Act['kind'], Purpose>> = {
  read: 'reads',
  search: 'searches',
  edit: 'edits',
  write: 'edits',
  agent: 'agents',
  workflow: 'agents',
  shell: 'commands',
  peek: 'commands',
}

const plus = (sums: Totals['ms'], purpose: Purpose, amount: number) => ({ ...sums, [purpose]: sums[purpose] + amount })

export const sumOf = (sums: Totals['ms']) => Object.values(sums).reduce((sum, amount) => sum + amount, 0)

export function withCall(totals: Totals, call: Omit<Call, 'request'>): Totals {
  const calls = totals.calls + 1
  if (call.loop !== MAIN) return { ...totals, calls }
  const purpose = call.act.kind === 'shell' && call.act.report ? 'checks' : (PURPOSES[call.act.kind] ?? 'other')
  const ms = plus(totals.ms, purpose, call.workedMs)
  return { ...totals, calls, ms, tokens: plus(totals.tokens, purpose, call.inputTokens + call.outputTokens) }
}

function coldAfter(cold: Totals['cold'], { usage, model }: ReplyEvent, contextBefore: number): Totals['cold'] {
  const tokens = Math.min(usage.written, contextBefore - usage.read)
  if (contextOf(usage) < contextBefore || tokens <= contextBefore / 2) return cold
  const usd = tokens * ((usage.writtenForHour > 0 ? PRICE.writtenForHour : PRICE.written) - PRICE.read)
  return { requests: cold.requests + 1, tokens: cold.tokens + tokens, usd: cold.usd + usd * usdPerToken(model) }
}

/** `contextBefore` is the size of that loop's previous request, or 0 in a fresh context. */
export function withReply(
  totals: Totals,
  reply: ReplyEvent & { atMs: number },
  contextBefore: number,
  saidTokens: number,
): Totals {
  const usd = usdOf(reply.usage, reply.model)
  const isSame = (other: { model: string }) => other.model === reply.model
  const spent = { model: reply.model, usd: (totals.models.find(isSame)?.usd ?? 0) + usd }
  const isMain = reply.loop === MAIN
  return {
    ...totals,
    sinceMs: totals.sinceMs || reply.atMs - reply.tookMs,
    usd: totals.usd + usd,
    models: renewed(totals.models, spent, isSame, MAX_MODELS),
    ms: isMain ? plus(totals.ms, 'model', reply.tookMs) : totals.ms,
    tokens: isMain ? plus(totals.tokens, 'model', saidTokens) : totals.tokens,
    cold: coldAfter(totals.cold, reply, contextBefore),
  }
}
