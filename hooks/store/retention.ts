import { DAY_MS } from '../core/amounts.ts'
import type { Copy } from './copies.ts'

/** Bounds on the records that were saved automatically. Named ones neither count nor go. */
export type Bounds = { maxAgeMs: number; maxRecords: number; maxBytes: number }

export const BOUNDS: Bounds = { maxAgeMs: 180 * DAY_MS, maxRecords: 5_000, maxBytes: 500_000_000 }

/** A copy outlives its successor's arrival by this long, so that a listing under way still finds one of the two. */
const GRACE_MS = 10_000

/** Of the copies that a save found, those it may remove: all but the latest, which stays as the spare. */
export const superseded = (earlier: readonly Copy[], nowMs: number): readonly Copy[] =>
  earlier.filter((_, index) => nowMs - (earlier[index - 1]?.writtenAtMs ?? nowMs) > GRACE_MS)

type Sized = Pick<Copy, 'isNamed' | 'savedAtMs' | 'bytes'>

/** The records that fall outside `bounds`, oldest first. `records` is newest first. */
export function expired<Copies extends readonly [Sized, ...Sized[]]>(
  records: readonly Copies[],
  nowMs: number,
  bounds: Bounds,
): readonly Copies[] {
  let bytes = 0
  return records
    .filter((copies) => !copies.some((copy) => copy.isNamed))
    .filter((copies, index) => {
      bytes += copies.reduce((sum, copy) => sum + copy.bytes, 0)
      return nowMs - copies[0].savedAtMs > bounds.maxAgeMs || index >= bounds.maxRecords || bytes > bounds.maxBytes
    })
    .reverse()
}

/** What was written this long ago has reached the disk, and its writer has finished or died. */
export const isSettled = (writtenAtMs: number, nowMs: number) => nowMs - writtenAtMs > DAY_MS
