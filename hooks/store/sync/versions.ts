import type { Copy, Source } from '../copies.ts'
import type { Blob } from './cache.ts'

/** One save of a record, as every machine knows it. */
export type Version = Source & { savedAtMs: number }

/** A record in a machine's commit. */
export type Offer = Version & Blob & { isNamed: boolean }

/** That a record was forgotten at `atMs`. It holds nothing of the record but a hash of its id. */
export type Tombstone = Version & { atMs: number }

const OFFER = /^records\/[\da-f]\/([\da-f]{16})\.\d{1,15}\.(\d{1,15})\.(named|auto)\.json$/
const TOMBSTONE = /^forgotten\/([\da-f]{8})\.([\da-f]{16})\.(\d{1,15})\.(\d{1,15})$/

export const TOMBSTONES = 'forgotten'

/** `self` is this machine's name. */
export const versionOf = ({ source, key, savedAtMs }: Copy, self: string): Version => ({
  ...(source ?? { machine: self, key }),
  savedAtMs,
})

/** The same for every save of one machine's record. */
export const recordMark = ({ machine, key }: Source) => `${machine}.${key}`

/** The same for one save on any machine: a store that was copied offers its records under two names. */
export const saveMark = ({ key, savedAtMs }: Omit<Version, 'machine'>) => `${key}.${savedAtMs}`

export const pathOfOffer = ({ key, serial, savedAtMs, isNamed }: Copy) =>
  `records/${key.charAt(0)}/${key}.${serial}.${savedAtMs}.${isNamed ? 'named' : 'auto'}.json`

export const pathOfTombstone = (tombstone: Tombstone) =>
  `${TOMBSTONES}/${recordMark(tombstone)}.${tombstone.savedAtMs}.${tombstone.atMs}`

export const offersIn = (machine: string, files: readonly Blob[]): Offer[] =>
  files.flatMap((file) => {
    const [, key, savedAtMs, kind] = OFFER.exec(file.path) ?? []
    return key ? [{ ...file, machine, key, savedAtMs: Number(savedAtMs), isNamed: kind === 'named' }] : []
  })

export const tombstonesIn = (paths: readonly string[]): Tombstone[] =>
  paths.flatMap((path) => {
    const [, machine, key, savedAtMs, atMs] = TOMBSTONE.exec(path) ?? []
    return machine && key ? [{ machine, key, savedAtMs: Number(savedAtMs), atMs: Number(atMs) }] : []
  })

/** A tombstone covers every save up to its own time. A later save under the same id is a new record. */
export function forgottenBy(tombstones: readonly Tombstone[]): (version: Version) => boolean {
  const saves = new Set(tombstones.map(saveMark))
  const until = new Map(tombstones.toSorted((a, b) => a.atMs - b.atMs).map((each) => [recordMark(each), each.atMs]))
  return (version) => saves.has(saveMark(version)) || version.savedAtMs <= (until.get(recordMark(version)) ?? -1)
}
