import { DAY_MS } from '../../core/amounts.ts'
import type { SessionRecord } from '../../core/record/record.ts'
import { type Copies, keyOf } from '../copies.ts'
import { BOUNDS, expired } from '../retention.ts'
import { RECORD, type Store } from '../store.ts'
import { decode, StoreError } from '../stored.ts'
import type { Cache } from './cache.ts'
import { foreign } from './foreign.ts'
import { type Offer, recordMark, saveMark, versionOf } from './versions.ts'

/** Well under the 4 MiB that Claude Code reads at once, and over any record that longhaul writes. */
const MAX_RECORD_BYTES = 3_000_000
const MAX_NAME_CHARS = 1_000
export const MAX_CLOCK_SKEW_MS = DAY_MS

/** The offers that are news to `records`, newest first, less those that the next pruning would remove again. */
export function wantedOf(offers: readonly Offer[], records: readonly Copies[], nowMs: number): readonly Offer[] {
  const saves = new Set(records.map(([copy]) => saveMark(versionOf(copy, ''))))
  const latest = new Map(offers.toSorted((a, b) => a.savedAtMs - b.savedAtMs).map((each) => [recordMark(each), each]))
  const news = [...latest.values()].filter((offer) => !saves.has(saveMark(offer)) && saves.add(saveMark(offer)))
  const all = [...records, ...news.map((offer) => [offer] as const)].sort((a, b) => b[0].savedAtMs - a[0].savedAtMs)
  const outside = new Set<unknown>(expired(all, nowMs, BOUNDS).map(([first]) => first))
  return news.filter((offer) => !outside.has(offer)).sort((a, b) => b.savedAtMs - a.savedAtMs)
}

function faultOf({ id, place, savedAtMs, isNamed }: SessionRecord, offer: Offer, nowMs: number): string | undefined {
  const names = [id, place.project, place.worktree]
  if (id === '' || /\p{Cc}/u.test(id) || names.some(({ length }) => length > MAX_NAME_CHARS))
    return 'its id or its place is not a usable name.'
  if (keyOf(id) !== offer.key || Math.round(savedAtMs) !== offer.savedAtMs || isNamed !== offer.isNamed)
    return 'its content does not match its name.'
  return savedAtMs > nowMs + MAX_CLOCK_SKEW_MS ? "it is dated in the future: check both machines' clocks." : undefined
}

/** Checks an offer and keeps it. Resolves to the record as kept, or to why it was not. */
export async function receive(
  store: Store,
  cache: Cache,
  offer: Offer,
  nowMs: number,
): Promise<SessionRecord | StoreError> {
  const { machine, key } = offer
  const name = `record ${key} of machine ${machine}`
  if (offer.bytes > MAX_RECORD_BYTES) return new StoreError('damaged', name, 'it is too large.')
  const sent = decode(RECORD, name, await cache.read(offer))
  if (sent instanceof StoreError) return sent
  const fault = faultOf(sent, offer, nowMs)
  if (fault) return new StoreError('damaged', name, fault)
  const record = foreign(sent, machine)
  const [known] = await store.copies(record.id)
  if (known && !known.source) return new StoreError('unreadable', name, 'a record saved here has its id.')
  return store.save(record, { machine, key }).catch((error) => {
    if (error instanceof StoreError) return error
    throw error
  })
}
