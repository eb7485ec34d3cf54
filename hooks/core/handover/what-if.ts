import { appended } from '../bounded.ts'
import type { Event } from '../event.ts'
import { MAIN, type ReplyEvent } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { runningAgents } from '../ledger/loop.ts'
import { contextOf, PRICE, usdPerToken } from '../ledger/usage.ts'
import { type Basis, notesCostOf, restartCostOf, restartTokensOf, writePriceOf } from './costs.ts'
import type { Moment, Place } from './moment.ts'
import { areNotesDue, IDLE_NOTES_MS } from './notes-due.ts'
import { NO_PACE, type Pace, reducePace, withAttempt, withNotesCall, withSwap } from './pace.ts'
import { verdictOf } from './policy.ts'
import { DEFAULT_HANDOVER, type HandoverSettings } from './settings.ts'

/** One way that the session could have gone, and its simulated input cost. */
type Course = { contextTokens: number; usd: number; isRestarting: boolean }

/** A transcript's growth, replayed as though it had never been compacted: under the policy, and without it. */
export type WhatIf = {
  windowTokens: number
  settings: HandoverSettings
  pace: Pace
  /** The recorded size of the latest request; 0 after a recorded compaction. */
  recordedTokens: number
  managed: Course
  alone: Course
  /** `pause` from an answer to the next request, and `handed-over` if the policy took it. */
  stage: 'turn' | 'pause' | 'handed-over'
  /** The requests ahead of which the policy would have handed over or compacted. */
  handovers: readonly string[]
  /** Claude Code's own compactions that came all the same. */
  compactions: number
  notesCalls: number
}

const MAX_HANDOVERS = 10_000
/** Claude Code compacts this far short of its window, and uses no more of a larger one than this. */
const HOST_COMPACTION = { marginTokens: 33_000, maxWindowTokens: 400_000 }
const UNSTARTED: Course = { contextTokens: 0, usd: 0, isRestarting: false }

export const newWhatIf = (windowTokens: number, compactsInTurn: boolean): WhatIf => ({
  windowTokens,
  settings: { ...DEFAULT_HANDOVER, compactsInTurn },
  pace: NO_PACE,
  recordedTokens: 0,
  managed: UNSTARTED,
  alone: UNSTARTED,
  stage: 'turn',
  handovers: [],
  compactions: 0,
  notesCalls: 0,
})

/** The simulated input cost of Claude Code alone, and what the policy saves of it, net of notes and restarts. */
export const savingOf = ({ managed, alone }: WhatIf) => ({ aloneUsd: alone.usd, savedUsd: alone.usd - managed.usd })

const compactsAtTokens = ({ windowTokens }: WhatIf) =>
  Math.min(windowTokens, HOST_COMPACTION.maxWindowTokens) - HOST_COMPACTION.marginTokens

const momentOf = (whatIf: WhatIf, place: Place, nowMs: number): Moment => ({
  nowMs,
  place,
  contextTokens: whatIf.managed.contextTokens,
  windowTokens: whatIf.windowTokens,
  compaction: { atTokens: compactsAtTokens(whatIf), setBy: 'host' },
  freshTokens: whatIf.pace.firstTokens,
  wish: { kind: 'none' },
  pace: whatIf.pace,
})

const withNotesCost = (course: Course, { loops }: Ledger): Course => ({
  ...course,
  usd: course.usd + notesCostOf(course.contextTokens) * usdPerToken(loops.main.model),
})

const notesWritten = (whatIf: WhatIf, ledger: Ledger): WhatIf => ({
  ...whatIf,
  pace: withNotesCall(whatIf.pace, whatIf.managed.contextTokens),
  managed: withNotesCost(whatIf.managed, ledger),
  notesCalls: whatIf.notesCalls + 1,
})

const withNotesIfDue = (whatIf: WhatIf, ledger: Ledger, place: Place, nowMs: number) =>
  areNotesDue(momentOf(whatIf, place, nowMs), whatIf.settings) ? notesWritten(whatIf, ledger) : whatIf

function swapped(whatIf: WhatIf, ledger: Ledger): WhatIf {
  const { pace, managed, ...rest } = whatIf.pace.notes ? whatIf : notesWritten(whatIf, ledger)
  return { ...rest, pace: withSwap(pace, managed.contextTokens), managed: { ...managed, isRestarting: true } }
}

function consulted(given: WhatIf, ledger: Ledger, place: Place, nowMs: number): WhatIf {
  const verdict = verdictOf(momentOf(given, place, nowMs), given.settings)
  if (verdict.kind === 'stay' || verdict.kind === 'offer') return withNotesIfDue(given, ledger, place, nowMs)
  const hasAgents = runningAgents(ledger.loops).length > 0
  const isBusy = hasAgents || ledger.tasks.some((task) => task.kind !== 'server')
  if (verdict.kind === 'compact' ? hasAgents : isBusy && !verdict.isPastBrake) return given
  const whatIf = withNotesIfDue(given, ledger, place, nowMs)
  return { ...swapped({ ...whatIf, pace: withAttempt(whatIf.pace, nowMs) }, ledger), stage: 'handed-over' }
}

function afterBreak(whatIf: WhatIf, ledger: Ledger, nowMs: number): WhatIf {
  const wokenAtMs = whatIf.pace.repliedAtMs + IDLE_NOTES_MS
  return consulted(
    wokenAtMs <= nowMs ? withNotesIfDue(whatIf, ledger, 'break', wokenAtMs) : whatIf,
    ledger,
    'break',
    nowMs,
  )
}

function beforeRequest(given: WhatIf, ledger: Ledger, id: string, nowMs: number): WhatIf {
  const rested = given.stage === 'pause' ? afterBreak(given, ledger, nowMs) : given
  const decided = rested.stage === 'handed-over' ? rested : consulted(rested, ledger, 'turn', nowMs)
  const isFull = (course: Course) => !course.isRestarting && course.contextTokens > compactsAtTokens(given)
  const alone = isFull(given.alone) ? { ...withNotesCost(given.alone, ledger), isRestarting: true } : given.alone
  const next: WhatIf = { ...decided, alone, stage: 'turn' }
  if (decided.stage === 'handed-over') return { ...next, handovers: appended(next.handovers, [id], MAX_HANDOVERS) }
  return isFull(next.managed) ? { ...swapped(next, ledger), compactions: next.compactions + 1 } : next
}

function afterReply(whatIf: WhatIf, { usage, model }: ReplyEvent): WhatIf {
  const tokens = contextOf(usage)
  if (tokens === 0) return whatIf
  const isFirst = whatIf.managed.contextTokens === 0
  const hasGrown = isFirst || (whatIf.recordedTokens > 0 && tokens >= whatIf.recordedTokens)
  const growthTokens = hasGrown ? tokens - whatIf.recordedTokens : 0
  const cache = hasGrown && usage.written > tokens / 2 ? 'cold' : 'warm'
  // What a restart would really read again is unknown, so both courses pay for the larger amount.
  const basis: Basis = {
    freshTokens: whatIf.pace.firstTokens,
    pace: { ...whatIf.pace, task: 'open' },
  }
  const grown = (course: Course): Course => {
    const carriedTokens = course.isRestarting ? restartTokensOf(basis) : course.contextTokens
    const carryPrice = cache === 'cold' && !course.isRestarting ? writePriceOf(basis) : PRICE.read
    const restartCost = course.isRestarting ? restartCostOf(basis, cache) : 0
    const cost = restartCost + carryPrice * carriedTokens + writePriceOf(basis) * growthTokens
    return {
      contextTokens: carriedTokens + growthTokens,
      usd: course.usd + cost * usdPerToken(model),
      isRestarting: false,
    }
  }
  return { ...whatIf, recordedTokens: tokens, managed: grown(whatIf.managed), alone: grown(whatIf.alone) }
}

/**
 * Takes a transcript's next event, with the real ledger on either side of it. It never looks ahead, and assumes a user
 * who lets every countdown run out and takes no offer.
 */
export function reduceWhatIf(given: WhatIf, event: Event, before: Ledger, after: Ledger): WhatIf {
  const isMain = 'loop' in event && event.loop === MAIN
  if (isMain && event.kind === 'compacted') return { ...given, recordedTokens: 0 }
  const grown = isMain && event.kind === 'reply' ? afterReply(given, event) : given
  const pace = reducePace(grown.pace, event, before, after, grown.managed.contextTokens)
  const whatIf = pace === grown.pace ? grown : { ...grown, pace }
  if (isMain && event.kind === 'request') return beforeRequest(whatIf, after, event.id, event.atMs)
  if (isMain && event.kind === 'turn-ended' && event.end === 'answer' && whatIf.stage === 'turn')
    return consulted({ ...whatIf, stage: 'pause' }, after, 'pause', event.atMs)
  return whatIf
}
