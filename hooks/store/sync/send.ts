import type { Copies } from '../copies.ts'
import type { Ports } from '../ports.ts'
import { RECORD } from '../store.ts'
import { encode, type StoreError } from '../stored.ts'
import type { Blob, Cache } from './cache.ts'
import { portable } from './foreign.ts'
import { offersIn, pathOfOffer, pathOfTombstone, type Tombstone, type Version } from './versions.ts'

/** This machine's side of the remote: `tip` and `files` are what is there, the rest what should be. */
export type Outbox = {
  self: string
  tip?: string
  files: readonly Blob[]
  records: readonly Copies[]
  tombstones: readonly Tombstone[]
  isForgotten(version: Version): boolean
}

export type Sent = { sent: number; problems: readonly StoreError[]; history: 'kept' | 'restarted' }

/** A commit with no parent is sent whole, so history is kept for a while, and then starts again. */
const MAX_COMMITS = 200

/** Makes this machine's ref hold its own records and tombstones, in at most one commit. */
export async function send({ store }: Ports, cache: Cache, outbox: Outbox): Promise<Sent> {
  const { self, tip, files, isForgotten } = outbox
  const records = outbox.records.map((copies) => ({ path: pathOfOffer(copies[0]), copies }))
  const tombstones = outbox.tombstones.map((tombstone) => ({ path: pathOfTombstone(tombstone) }))
  const there = new Set(files.map(({ path }) => path))
  const isNew = ({ path }: { path: string }) => !there.has(path)
  const problems: StoreError[] = []
  const unopened = new Set<string>()
  const added = await cache.store(records.filter(isNew), async ({ copies: [latest] }) => {
    const opened = await store.open([latest])
    problems.push(...opened.problems)
    if (opened.record) return encode(RECORD, portable(opened.record)).text
    unopened.add(latest.key)
  })
  const buried = await cache.store(tombstones.filter(isNew), async () => '')
  const offers = offersIn(self, files)
  // What was sent of a record that no longer opens here may be its last good copy.
  const spares = offers.filter((offer) => unopened.has(offer.key) && !isForgotten(offer))
  const kept = new Set([...records, ...tombstones, ...spares].map(({ path }) => path))
  const removed = [...there].filter((path) => !kept.has(path)).map((path) => [path, undefined] as const)
  const changes = new Map<string, string | undefined>([...removed, ...added, ...buried])
  if (changes.size === 0) return { sent: 0, problems, history: 'kept' }
  const isRestart = tip !== undefined && (offers.some(isForgotten) || (await cache.depthOf(tip)) >= MAX_COMMITS)
  await cache.push(self, await cache.commit(changes, tip, isRestart ? undefined : tip), tip)
  return { sent: added.size, problems, history: isRestart ? 'restarted' : 'kept' }
}
