import { renewed } from '../bounded.ts'
import { withDetails } from '../record/details.ts'
import type { Git } from '../record/git.ts'
import { FORMAT, MAX_SESSIONS, type Place, type SessionRecord } from '../record/record.ts'
import type { State } from '../state.ts'
import { hasBegun } from './carry.ts'

/** Which session a State is, and where and when it stands. */
export type Stamp = { id: string; transcript: string; place: Place; git?: Git; atMs: number }

export function recordOf({ carry, habits, ledger, handover }: State, stamp: Stamp): SessionRecord {
  const { id, transcript, place, git, atMs } = stamp
  const { facts, notes, saved, owed } = carry
  return {
    format: FORMAT,
    id,
    isNamed: false,
    savedAtMs: atMs,
    sessions: renewed(carry.sessions, { id, transcript }, (other) => other.id === id, MAX_SESSIONS),
    place,
    git,
    facts: withDetails(facts, ledger, notes),
    notes,
    saved,
    cards: habits.cards,
    contextShare: ledger.windowTokens > 0 ? ledger.loops.main.contextTokens / ledger.windowTokens : undefined,
    notesAtTokens: handover.notes.readyAtTokens,
    isUntold: (owed?.form === 'whole' && !hasBegun(carry)) || undefined,
    held: handover.held.texts.length > 0 ? handover.held.texts : undefined,
  }
}
