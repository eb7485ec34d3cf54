import { HOUR_MS, MINUTE_MS } from '../amounts.ts'
import type { Event } from '../event.ts'
import { listOf } from '../fields.ts'
import type { Call } from '../ledger/call.ts'
import { MAIN, type ReplyEvent } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'

/** Where the context stood when it was last made small. `swapped` lasts until the next reply measures the result. */
export type Start = { kind: 'swapped'; fromTokens: number } | { kind: 'measured'; tokens: number }

/** The history that the policy needs. It outlives a handover: carry it into the fresh session. */
export type Pace = {
  /** The size of the first request, when nothing had been said yet; 0 until then. */
  firstTokens: number
  cacheLifeMs: number
  repliedAtMs: number
  /** `finished`: this turn committed, published or ticked off its last to-do, and has edited nothing since. */
  task: 'open' | 'finished'
  attempt?: { atMs: number; turnsSince: number }
  start?: Start
  /** Handovers in a row that left the context nearly as large as it was. */
  uselessTries: number
  /** The calls for notes since the context was last made small, and its size at the latest. */
  notes?: { calls: number; atTokens: number }
}

const SHORT_CACHE_MS = 5 * MINUTE_MS
/** A handover was of no use when it left this share of the context, unless so little is small anyway. */
const USELESS = { share: 0.75, minTokens: 100_000 }

export const NO_PACE: Pace = {
  firstTokens: 0,
  cacheLifeMs: SHORT_CACHE_MS,
  repliedAtMs: 0,
  task: 'open',
  uselessTries: 0,
}

/** A handover was tried, whatever came of it: the gap starts. */
export const withAttempt = (pace: Pace, atMs: number): Pace => ({ ...pace, attempt: { atMs, turnsSince: 0 } })

/** A handover or a compaction in place replaced a context of `fromTokens`. */
export const withSwap = (pace: Pace, fromTokens: number): Pace => ({
  ...pace,
  start: { kind: 'swapped', fromTokens },
  notes: undefined,
})

/** Notes were asked for, whether or not they come. */
export const withNotesCall = (pace: Pace, atTokens: number): Pace => ({
  ...pace,
  notes: { calls: (pace.notes?.calls ?? 0) + 1, atTokens },
})

function taskAfter(task: Pace['task'], { loop, outcome, act, input }: Call): Pace['task'] {
  if (loop !== MAIN || outcome !== 'ok') return task
  if (act.kind === 'edit' || act.kind === 'write') return 'open'
  if (act.kind === 'shell')
    return act.steps.some(({ role }) => role === 'commit' || role === 'publish') ? 'finished' : task
  const todos = act.kind === 'todo' ? listOf(input.todos) : []
  if (todos.length === 0) return task
  return todos.every(({ status }) => status === 'completed') ? 'finished' : 'open'
}

function afterReply(pace: Pace, { usage, atMs }: ReplyEvent & { atMs: number }, tokens: number): Pace {
  const writtenForMs = usage.writtenForHour > 0 ? HOUR_MS : SHORT_CACHE_MS
  const cacheLifeMs = usage.written > 0 ? writtenForMs : pace.cacheLifeMs
  const next = { ...pace, firstTokens: pace.firstTokens || tokens, cacheLifeMs, repliedAtMs: atMs }
  if (pace.start?.kind !== 'swapped' || tokens === 0) return next
  const { fromTokens } = pace.start
  const wasUseless = fromTokens > 0 && tokens >= Math.max(USELESS.minTokens, USELESS.share * fromTokens)
  return { ...next, start: { kind: 'measured', tokens }, uselessTries: wasUseless ? pace.uselessTries + 1 : 0 }
}

function afterEvent(pace: Pace, event: Event, before: Ledger, contextTokens: number): Pace {
  if (!('loop' in event) || event.loop !== MAIN) return pace
  switch (event.kind) {
    case 'prompt': {
      const attempt = pace.attempt && { ...pace.attempt, turnsSince: pace.attempt.turnsSince + 1 }
      return { ...pace, task: 'open', attempt }
    }
    case 'reply':
      return afterReply(pace, event, contextTokens)
    case 'compacted':
      return pace.start?.kind === 'swapped' ? pace : withSwap(pace, before.loops.main.contextTokens)
    default:
      return pace
  }
}

/** `before` and `after` are the ledger on either side of `event`. A simulation gives its own `contextTokens`. */
export function reducePace(
  pace: Pace,
  event: Event,
  before: Ledger,
  after: Ledger,
  contextTokens = after.loops.main.contextTokens,
): Pace {
  const task = after.entered === before.entered ? pace.task : after.entered.reduce(taskAfter, pace.task)
  return afterEvent(task === pace.task ? pace : { ...pace, task }, event, before, contextTokens)
}
