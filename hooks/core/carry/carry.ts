import { MINUTE_MS } from '../amounts.ts'
import { appended } from '../bounded.ts'
import type { Emit } from '../effect.ts'
import type { Event } from '../event.ts'
import { MAIN } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { type Facts, NO_FACTS } from '../record/facts.ts'
import type { Notes } from '../record/notes.ts'
import { MAX_SESSIONS, NOTHING_SAVED, type Saved, type SessionRecord } from '../record/record.ts'
import { reduceFacts } from '../record/reduce.ts'

/**
 * How much of a record a conversation starts from.
 * `own`: it is this conversation's, resumed. `whole`: all of it. `summary`: all of it, and a summary file does the telling.
 * `brief`: background after a /clear. `notice`: only that it exists. `none`: nothing.
 */
export type Form = 'own' | 'whole' | 'summary' | 'brief' | 'notice' | 'none'

export type Restore = { form: Form; record: SessionRecord }

/** The record of this lineage of sessions as it grows, and what Claude has yet to be told of an earlier one. */
export type Carry = {
  facts: Facts
  notes?: Notes
  saved: Saved
  sessions: SessionRecord['sessions']
  /** Goes out with the next turn. Until then the user can choose another form. */
  owed?: Restore
  savedAtMs: number
}

export type CarryEvent =
  | ({ kind: 'restored' } & Restore)
  | { kind: 'owed-told'; text: string }
  | { kind: 'user-saved'; saved: Saved }
  /** From a fork, or from the user's own handoff command. `notes` is absent when none could be had. */
  | { kind: 'notes-written' | 'handoff-read'; notes?: Notes }
  /** The user went back in the conversation, taking back its last `prompts` prompts. */
  | { kind: 'rewound'; prompts: number }
  /** `text` may be a prompt that never reached Claude: a hook blocked it, or Esc put it back in the box. */
  | { kind: 'taken-back'; text: string }

/** `index` makes what has left Claude's context ready for recall. */
export type CarryEffect = { kind: 'save' | 'index' }

export const NO_CARRY: Carry = { facts: NO_FACTS, saved: NOTHING_SAVED, sessions: [], savedAtMs: 0 }

export const MAX_SAVED_ENTRIES = 30
const SAVE_IN_TURN_MS = 2 * MINUTE_MS

export const hasFacts = ({ facts }: Pick<Carry, 'facts'>) => facts.messages.length + facts.moves.length > 0

/** Whether the conversation has work of its own, which a restored record must not replace. */
export const hasBegun = (carry: Carry) =>
  hasFacts(carry) && (carry.owed?.form === 'own' || carry.facts !== carry.owed?.record.facts)

const joined = (older: readonly string[], newer: readonly string[]) =>
  appended([], [...new Set([...older, ...newer])], MAX_SAVED_ENTRIES)

/** `newer`'s task and status, with the decisions and pins of both. */
export const savedWith = (older: Saved, newer: Saved): Saved => ({
  task: newer.task ?? older.task,
  status: newer.status ?? older.status,
  decisions: joined(older.decisions, newer.decisions),
  pins: joined(older.pins, newer.pins),
})

function restored(carry: Carry, owed: Restore): Carry {
  const { facts, notes, saved, sessions, savedAtMs } = owed.record
  if (owed.form === 'own') return { facts, notes, saved, sessions, savedAtMs, owed }
  if (hasBegun(carry)) {
    if (owed.form === 'notice') return { ...carry, owed }
    const added = sessions.filter(({ id }) => !carry.sessions.some((known) => known.id === id))
    return {
      ...carry,
      owed,
      saved: savedWith(saved, carry.saved),
      sessions: appended(added, carry.sessions, MAX_SESSIONS),
    }
  }
  const inherited = carry.owed?.record.saved.pins ?? []
  const ownPins = { ...NOTHING_SAVED, pins: carry.saved.pins.filter((pin) => !inherited.includes(pin)) }
  if (owed.form === 'notice' || owed.form === 'none') return { ...NO_CARRY, saved: ownPins, owed }
  if (owed.form !== 'brief') return { ...NO_CARRY, facts, notes, saved: savedWith(saved, ownPins), sessions, owed }
  return { ...NO_CARRY, saved: savedWith({ ...NOTHING_SAVED, pins: saved.pins }, ownPins), sessions, owed }
}

function rewound(carry: Carry, prompts: number): Carry {
  const { messages, moves } = carry.facts
  const fromSeq = messages.filter(({ via }) => via === 'prompt').at(-prompts)?.seq ?? 0
  const isKept = ({ seq }: { seq: number }) => seq < fromSeq
  const plan = carry.facts.plan && isKept(carry.facts.plan) ? carry.facts.plan : undefined
  const facts = {
    ...carry.facts,
    messages: messages.filter(isKept),
    moves: moves.filter(isKept),
    plan,
    said: undefined,
  }
  return { ...carry, facts, notes: carry.notes && isKept(carry.notes) ? carry.notes : undefined }
}

function afterEvent(carry: Carry, event: Event, emit: Emit): Carry {
  switch (event.kind) {
    case 'restored':
      return restored(carry, { form: event.form, record: event.record })
    case 'owed-told':
      if (event.text !== '') emit({ kind: 'tell', loop: MAIN, text: event.text })
      return { ...carry, owed: undefined }
    case 'request':
      return event.loop === MAIN && carry.owed?.form === 'own' ? { ...carry, owed: undefined } : carry
    case 'user-saved':
      return { ...carry, saved: event.saved }
    case 'notes-written':
    case 'handoff-read':
      return event.notes ? { ...carry, notes: event.notes } : carry
    case 'rewound':
      return event.prompts > 0 ? rewound(carry, event.prompts) : carry
    default:
      return carry
  }
}

function isWorthSaving(carry: Carry, event: Event, hasChanged: boolean): boolean {
  if (event.kind === 'taken-back') return hasChanged
  if (event.kind === 'turn-ended' || event.kind === 'compacted') return event.loop === MAIN
  if (event.kind === 'reply') return event.atMs - carry.savedAtMs > SAVE_IN_TURN_MS
  if (event.kind === 'owed-told') return event.text !== '' && hasFacts(carry)
  if (event.kind === 'restored') return event.form !== 'own' && event.form !== 'notice'
  return ['user-saved', 'notes-written', 'rewound', 'fix', 'ignore', 'reset'].includes(event.kind)
}

export function reduceCarry(carry: Carry, event: Event, before: Ledger, ledger: Ledger, emit: Emit): Carry {
  const facts = reduceFacts(carry.facts, event, before, ledger)
  const next = afterEvent(facts === carry.facts ? carry : { ...carry, facts }, event, emit)
  const isForgetting =
    event.kind === 'compacted' ? event.loop === MAIN : event.kind === 'owed-told' && next.sessions.length > 0
  if (isForgetting) emit({ kind: 'index' })
  if (!isWorthSaving(next, event, next !== carry)) return next
  emit({ kind: 'save' })
  return { ...next, savedAtMs: event.atMs }
}
