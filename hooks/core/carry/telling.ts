import type { Card } from '../habits/card.ts'
import { fixesNote } from '../habits/fixes.ts'
import type { Now, SessionRecord } from '../record/record.ts'
import { briefOf, driftOf, handoffOf, noticeOf, supplementOf } from '../record/render/context.ts'
import type { Restore } from './carry.ts'

const together = (...texts: readonly string[]) => texts.filter((text) => text !== '').join('\n\n')

/** What Claude is told of a restored record; empty for nothing. `cards` are the conversation's as they are now. */
export function tellingOf({ form, record }: Restore, cards: readonly Card[], now: Now): string {
  switch (form) {
    case 'own':
      return driftOf(record, now)
    case 'whole':
      return handoffOf({ ...record, cards }, now)
    case 'summary':
      return together(driftOf(record, now), fixesNote(cards))
    case 'brief':
      return together(briefOf(record, now), fixesNote(cards))
    case 'notice':
      return noticeOf(record, now)
    case 'none':
      return ''
  }
}

/** What stands beside Claude Code's own summary. */
export const besideSummary = (record: SessionRecord, now: Now) =>
  together(supplementOf(record, now), fixesNote(record.cards))
