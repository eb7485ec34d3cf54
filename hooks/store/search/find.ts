import type { SessionRecord } from '../../core/record/record.ts'
import { oneLine } from '../../core/text.ts'
import { isIn } from '../copies.ts'
import type { Scope, Store } from '../store.ts'
import { searchedIn } from './fields.ts'
import { bestPassage } from './passages.ts'
import { type Query, rank, weightsOf } from './rank.ts'
import type { RecordIndex } from './record-index.ts'
import { termsOf } from './terms.ts'

/** `others` counts the matching records of the same lineage, which this one stands for. */
export type Found = { record: SessionRecord; passage: string; others: number }

/** `exceptKey` leaves out one record, such as that of the session which is asking. */
export type Search = Query & { scope: Scope; limit: number; exceptKey?: string }

const PASSAGE_CHARS = 200
const MAX_FIELDS_COMPARED = 6

/** Splitting a whole record into terms is slow, so a look for the letters alone picks the texts worth splitting. */
function passageOf(record: SessionRecord, query: Query): string {
  const weights = [...weightsOf(query)]
  const worthOf = (holds: (term: string) => boolean) =>
    weights.reduce((sum, [term, weight]) => sum + (holds(term) ? weight * Math.sqrt(term.length) : 0), 0)
  const likely = searchedIn(record)
    .map(({ text, weight }) => {
      const lower = text
        .toLowerCase()
        .normalize('NFKD')
        .replace(/[\u0300-\u036f_]/g, '')
        .normalize()
      return { text, worth: worthOf((term) => lower.includes(term.replace(/(?<=..)y$/, ''))) * weight ** 0.25 }
    })
    .sort((a, b) => b.worth - a.worth)
  const passages = likely.slice(0, MAX_FIELDS_COMPARED).map(({ text }) => {
    const passage = bestPassage(
      oneLine(text),
      weights.map(([term]) => term),
      PASSAGE_CHARS,
    )
    const held = termsOf(passage)
    return { passage, worth: worthOf((term) => held.some((each) => each.startsWith(term))) }
  })
  return passages.sort((a, b) => b.worth - a.worth)[0]?.passage ?? ''
}

/** The best records for a search, each with the passage that matches best. Only those are read. */
export async function find(store: Store, index: RecordIndex, search: Search): Promise<readonly Found[]> {
  const isInScope = isIn(search.scope)
  const ranked = rank(index, search, ([copy]) => copy.key !== search.exceptKey && isInScope(copy))
  const opened = await Promise.all(
    ranked.slice(0, search.limit).map(async ({ copies, others }) => ({ ...(await store.open(copies)), others })),
  )
  return opened.flatMap(({ record, others }) =>
    record ? [{ record, others, passage: passageOf(record, search) }] : [],
  )
}
