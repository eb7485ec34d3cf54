import type { SessionRecord } from '../../core/record/record.ts'
import type { Ports } from '../ports.ts'
import { cleanIndex } from '../search/record-index.ts'
import { StoreError } from '../stored.ts'
import { type Blob, Cache } from './cache.ts'
import { claimName } from './machine-name.ts'
import { MAX_CLOCK_SKEW_MS, receive, wantedOf } from './receive.ts'
import { send } from './send.ts'
import { ownTombstones } from './tombstones.ts'
import { forgottenBy, offersIn, tombstonesIn, versionOf } from './versions.ts'

/** What a sync has done so far. It outlives a failure, which undoes nothing. */
export type Tally = {
  sent: number
  received: Pick<SessionRecord, 'id' | 'place'>[]
  forgotten: number
  /** The records that could not be sent or taken. */
  problems: StoreError[]
}

/** A commit under this machine's name that was not made here means that the store was copied to another machine. */
async function nameAmong(ports: Ports, cache: Cache, tips: ReadonlyMap<string, string>): Promise<string> {
  const name = await claimName(ports)
  const tip = tips.get(name)
  return tip && !(await cache.has(tip)) ? claimName(ports, name) : name
}

/**
 * One round with `remote`: forgets, receives, then sends. Each machine writes only its own ref, so two cannot conflict.
 * All is worked out from the remote and the store, so a round that fails or loses a race can simply be run again.
 */
export async function exchange(ports: Ports, remote: string, tally: Tally): Promise<void> {
  const { store } = ports
  // A name made by another session in this same moment has settled by the time that the remote has answered.
  await claimName(ports)
  const cache = await Cache.open(ports, remote)
  const listed = await cache.remoteTips()
  const self = await nameAmong(ports, cache, listed)
  const tips = await cache.fetch(listed)
  const trees = new Map<string, readonly Blob[]>()
  for (const [machine, tip] of tips) trees.set(machine, await cache.filesOf(tip))

  const nowMs = Date.now()
  const told = tombstonesIn([...trees.values()].flat().map(({ path }) => path))
  // The catalogue comes first: a record that is missing from it has its tombstone by then.
  const all = await store.catalogue({ kind: 'all' })
  const tombstones = await ownTombstones(ports)
  const isForgotten = forgottenBy([...tombstones, ...told.filter(({ atMs }) => atMs < nowMs + MAX_CLOCK_SKEW_MS)])
  const gone = new Set(all.filter(([copy]) => isForgotten(versionOf(copy, self))))
  const records = all.filter((copies) => !gone.has(copies))
  await store.remove([...gone].flat())
  tally.forgotten += gone.size
  if (gone.size > 0) await cleanIndex(ports)

  const offers = [...trees].flatMap(([machine, files]) => (machine === self ? [] : offersIn(machine, files)))
  tally.problems = []
  for (const offer of wantedOf(
    offers.filter((each) => !isForgotten(each)),
    records,
    nowMs,
  )) {
    const taken = await receive(store, cache, offer, nowMs)
    if (taken instanceof StoreError) tally.problems.push(taken)
    else tally.received.push({ id: taken.id, place: taken.place })
  }

  const own = records.filter(([{ source }]) => !source)
  const outbox = { self, tip: tips.get(self), files: trees.get(self) ?? [], records: own, tombstones, isForgotten }
  const { sent, problems, history } = await send(ports, cache, outbox)
  tally.sent += sent
  tally.problems.push(...problems)
  await cache.tidy(history === 'restarted' || gone.size > 0 ? 'now' : 'if-due')
}
