import { standingFixes } from '../../core/habits/card.ts'
import { MAX_SESSIONS, type SessionRecord } from '../../core/record/record.ts'
import { printable } from '../../core/text.ts'

/** `value` with each of its strings changed. */
const mapped = <Value>(value: Value, change: (text: string) => string): Value =>
  JSON.parse(JSON.stringify(value), (_, each: unknown) => (typeof each === 'string' ? change(each) : each))

/** Turns a path inside `root` into one from `.`, which holds in any clone. */
function fromRoot(root: string): (text: string) => string {
  if (root.length < 2) return (text) => text
  const escaped = root.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  const path = new RegExp(`(?<![\\w./~-])${escaped}(?![\\p{L}\\p{N}_-]|\\.\\w)`, 'gu')
  return (text) => text.replace(path, '.')
}

/** A record as it is sent: without what has a meaning only on the machine that saved it, or the details of its steps. */
export function portable({ held: _held, isUntold: _isUntold, ...record }: SessionRecord): SessionRecord {
  const { sessions, facts } = record
  return {
    ...record,
    sessions: sessions.slice(-MAX_SESSIONS).map(({ id }) => ({ id, transcript: '' })),
    facts: {
      ...facts,
      moves: facts.moves.map(({ seq, kind, text }) => ({ seq, kind, text })),
      running: [],
      plan: facts.plan && { seq: facts.plan.seq, text: facts.plan.text },
    },
  }
}

/** Pins and fixes would bind every later session here, so they become notes, which are quoted as data. */
function notesOf({ notes, saved, cards, facts, savedAtMs }: SessionRecord): SessionRecord['notes'] {
  const lines = [
    ...saved.pins.map((pin) => `- Pinned on the other machine: ${pin}`),
    ...standingFixes(cards).map((fix) => `- A fix accepted on the other machine: ${fix}`),
  ]
  if (lines.length === 0) return notes
  return { seq: facts.seq, atMs: savedAtMs, ...notes, other: [...lines, notes?.other ?? ''].join('\n').trim() }
}

/**
 * Another machine's record as it is kept here. Its id and its worktree name that machine, so it is never taken for a
 * session's own record or a worktree's latest, and Claude is told that its edits may not be here.
 */
export function foreign(sent: SessionRecord, machine: string): SessionRecord {
  const record = mapped(portable(sent), printable)
  const { id, sessions, place, saved, facts } = record
  const worktree = `${machine}:${place.worktree}`
  const moved = mapped({ facts, notes: notesOf(record) }, fromRoot(place.worktree))
  return {
    ...record,
    id: `${id}@${machine}`,
    sessions: sessions.map((session) => ({ ...session, id: `${session.id.split('@')[0]}@${machine}` })),
    place: { project: place.project, worktree, dir: worktree },
    facts: { ...moved.facts, messages: facts.messages },
    notes: moved.notes,
    saved: { ...saved, pins: [] },
    cards: [],
  }
}
