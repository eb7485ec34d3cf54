import { type Held, NOTHING_HELD } from './held.ts'
import type { Moment, Place, Wish } from './moment.ts'
import { NO_PACE, type Pace } from './pace.ts'
import type { GoReason } from './policy.ts'
import type { Method } from './settings.ts'

/** The host as it was when last looked at. */
export type Survey = {
  compaction: Moment['compaction']
  /** `terminal` only when nothing else shows the session. */
  surface: 'terminal' | 'app' | 'none'
  hasDraft: boolean
  hasDialog: boolean
  hasAgents: boolean
}

/**
 * How the context is replaced: by a `fresh` session, by a `compaction` that the record answers, by the same ahead of
 * the `next-request`, or by Claude Code's `builtin` summary, now or ahead of the next request.
 */
export type Way = 'fresh' | 'compaction' | 'next-request' | 'builtin' | 'builtin-next-request'

export const isDeferred = (way: Way) => way === 'next-request' || way === 'builtin-next-request'

export const isBuiltin = (way: Way) => way === 'builtin' || way === 'builtin-next-request'

export type Obstacle = 'dialog' | 'draft' | 'agent' | 'task' | 'timer'

/** A decision being carried out. `fallback` is what is left to try. */
export type Attempt = { fallback: Method }

export type Phase =
  | { kind: 'watching' }
  | { kind: 'postponed'; obstacle: Obstacle }
  /** Due, and waiting for the notes. */
  | { kind: 'preparing' }
  | { kind: 'countdown'; reason: GoReason; endsAtMs: number; leftSeconds: number }
  /** The cache went cold. `away` hands over when the user next speaks; `offering` only if they ask. */
  | { kind: 'away' | 'offering' }
  /** The user's own handoff command is running. */
  | ({ kind: 'commanding'; sinceMs: number } & Attempt)
  | ({ kind: 'storing' | 'swapping'; way: Way } & Attempt)
  /** In the fresh session, until the user speaks. */
  | { kind: 'done'; fromTokens: number }

export type Handover = {
  phase: Phase
  pace: Pace
  wish: Wish
  survey?: Survey
  /** The context's size when the notes being written, and the latest that came, were asked for. */
  notes: { writingAtTokens?: number; readyAtTokens?: number }
  held: Held
  /** Only the alarm set last counts. */
  alarmAtMs?: number
  /** A fresh session would lose a goal or a recurring timer; a one-shot timer is worth waiting for. */
  hasGoal: boolean
  timers: 'none' | 'once' | 'recurring'
}

export const NO_HANDOVER: Handover = {
  phase: { kind: 'watching' },
  pace: NO_PACE,
  wish: { kind: 'none' },
  notes: {},
  held: NOTHING_HELD,
  hasGoal: false,
  timers: 'none',
}

export type HandoverEvent =
  | { kind: 'surveyed'; place: Place; survey: Survey }
  | { kind: 'alarm-rang'; dueMs: number }
  /** The user typed into the prompt, or pressed Esc; or the host fell idle. */
  | { kind: 'typed' | 'stopped' | 'idled' }
  | { kind: 'timers-listed'; timers: Handover['timers'] }
  | { kind: 'put-off'; tokens?: number }
  | { kind: 'hastened' | 'offer-taken' | 'redeliver' | 'undo' }
  | { kind: 'held'; text: string }
  /** The held messages went out in front of one that could not be held. */
  | { kind: 'held-joined' }
  | { kind: 'held-sent' | 'held-unsent' | 'stored' }
  | { kind: 'handover-failed'; cause: string }

export type HandoverEffect =
  | { kind: 'survey'; place: Place }
  | { kind: 'alarm'; atMs: number }
  | { kind: 'write-notes' }
  | { kind: 'run-handoff-command'; command: string }
  | { kind: 'read-handoff-file'; sinceMs: number }
  /** Saves the record and reads it back. */
  | { kind: 'store' }
  | { kind: 'swap'; way: Way }
  /** Takes back a `next-request` swap, or tidies up after one. */
  | { kind: 'disarm' }
  | { kind: 'take-from-box' | 'send-held'; text: string }
  /** Returns to the session before this one. */
  | { kind: 'go-back' }
