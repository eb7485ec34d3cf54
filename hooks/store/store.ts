import { FORMAT, SessionRecord } from '../core/record/record.ts'
import {
  type Copies,
  type Copy,
  catalogue,
  copiesOf,
  isIn,
  keyOf,
  pathOfCopy,
  type Scope,
  type Source,
} from './copies.ts'
import type { Disk } from './disk.ts'
import { BOUNDS, expired, isSettled, superseded } from './retention.ts'
import { draft, draftsDirOf, encode, type Kind, readStored, StoreError } from './stored.ts'

export type { Scope }

/** `problems` are the files that could not be used; `total` counts the records in scope, shown or not. */
export type Listing = { records: readonly SessionRecord[]; problems: readonly StoreError[]; total: number }

/** A record's last good copy, if it has one, and what is wrong with each later copy. */
export type Opened = { record?: SessionRecord; problems: readonly StoreError[] }

export const RECORD: Kind<SessionRecord> = { format: FORMAT, schema: SessionRecord }

const MAX_TIDIED_RECORDS = 200
const READS_AT_ONCE = 50

/** The saved records. Any number of sessions and commands may use one folder at once: no file is ever rewritten. */
export class Store {
  private readonly disk: Disk
  private readonly dir: string
  /** Known to be good, which spares the next save a read. */
  private lastSaved = ''

  /** `dir` comes from `storeDirOf`. */
  constructor(disk: Disk, dir: string) {
    this.disk = disk
    this.dir = dir
  }

  /** Resolves to the record as stored, masked. Rejects, changing nothing, when a newer longhaul has saved this id. */
  async save(record: SessionRecord, source?: Source): Promise<SessionRecord> {
    const { text, value } = encode(RECORD, record)
    const [drafted, earlier] = await Promise.all([draft(this.disk, this.dir, text), this.copies(value.id)])
    const [latest] = earlier
    const { problems } = await this.open(latest && latest.path !== this.lastSaved ? [latest] : [])
    const refusal = problems.find(({ fault }) => fault === 'newer')
    if (refusal) {
      await this.disk.remove(drafted)
      throw refusal
    }
    const path = pathOfCopy(this.dir, value, (latest?.serial ?? 0) + 1, source)
    const stale = problems.length > 0 ? [] : superseded(earlier, value.savedAtMs)
    await Promise.all([this.disk.rename(drafted, path), this.remove(stale)])
    this.lastSaved = path
    return value
  }

  /** The last good copy; undefined only when nothing is saved under `id`. Otherwise rejects with a StoreError. */
  async load(id: string): Promise<SessionRecord | undefined> {
    const { record, problems } = await this.open(await this.copies(id))
    if (record || problems.length === 0) return record
    throw problems.find(({ fault }) => fault !== 'damaged') ?? problems[0]
  }

  /** The latest `limit` records in `scope`, newest first. Only those are read. */
  async list(scope: Scope, limit: number): Promise<Listing> {
    const all = await this.catalogue(scope)
    const records: SessionRecord[] = []
    const problems: StoreError[] = []
    for (let next = 0; next < all.length && records.length < limit; ) {
      const batch = all.slice(next, next + Math.min(READS_AT_ONCE, Math.ceil(limit - records.length)))
      next += batch.length
      for (const opened of await Promise.all(batch.map((copies) => this.open(copies)))) {
        if (opened.record) records.push(opened.record)
        problems.push(...opened.problems)
      }
    }
    return { records, problems, total: all.length }
  }

  /** The ids in `scope` that begin with `start`. No file's name holds an id, so each is read; few are parsed. */
  async idsBeginning(scope: Scope, start: string): Promise<readonly string[]> {
    const [all, sought] = [await this.catalogue(scope), JSON.stringify(start).slice(0, -1)]
    const idOf = async (copies: Copies) => {
      const texts = await Promise.allSettled(copies.map(({ path }) => this.disk.read(path)))
      const isLikely = texts.some((text) => text.status === 'fulfilled' && text.value?.includes(sought))
      const id = isLikely ? (await this.open(copies)).record?.id : undefined
      return id?.startsWith(start) ? [id] : []
    }
    const ids: string[] = []
    for (let next = 0; next < all.length; next += READS_AT_ONCE)
      ids.push(...(await Promise.all(all.slice(next, next + READS_AT_ONCE).map(idOf))).flat())
    return ids
  }

  /** Removes every copy, readable or not. Resolves false when there was none. */
  async forget(id: string): Promise<boolean> {
    const copies = await this.copies(id)
    await this.remove(copies)
    return copies.length > 0
  }

  /**
   * Removes automatic records outside `bounds`, the spares of records at rest and abandoned drafts, a bounded amount a
   * call. Resolves to the number of records removed. What a newer longhaul wrote, or cannot be read, stays.
   */
  async prune(nowMs: number, bounds = BOUNDS): Promise<number> {
    const records = await catalogue(this.disk, this.dir, 'all')
    let removed = 0
    for (const copies of expired(records, nowMs, bounds)) {
      const { problems } = await this.open(copies)
      if (problems.some(({ fault }) => fault !== 'damaged')) continue
      await this.remove(copies)
      if (++removed >= MAX_TIDIED_RECORDS) break
    }
    const atRest = records.filter((copies) => copies.length > 1 && isSettled(copies[0].writtenAtMs, nowMs))
    for (const [latest, ...spares] of atRest.slice(0, MAX_TIDIED_RECORDS)) {
      if ((await this.open([latest])).record) await this.remove(spares)
    }
    const drafts = draftsDirOf(this.dir)
    for (const { name, isDir, changedAtMs } of await this.disk.list(drafts)) {
      if (!isDir && isSettled(changedAtMs, nowMs)) await this.disk.remove(`${drafts}/${name}`)
    }
    return removed
  }

  /** The records in `scope`, newest first, with none of them read or measured. */
  async catalogue(scope: Scope): Promise<readonly Copies[]> {
    const isInScope = isIn(scope)
    return (await catalogue(this.disk, this.dir, 'names')).filter(([copy]) => isInScope(copy))
  }

  /** Steps back only past damage: behind a newer or an unreadable copy, an older one would pass for the latest. */
  async open(copies: readonly Copy[]): Promise<Opened> {
    const problems: StoreError[] = []
    for (const { path } of copies) {
      const found = await readStored(this.disk, RECORD, path)
      if (found === undefined) continue
      if (!(found instanceof StoreError)) return { record: found, problems }
      problems.push(found)
      if (found.fault !== 'damaged') break
    }
    return { problems }
  }

  /** Newest first; none when nothing is saved under `id`. */
  copies(id: string): Promise<readonly Copy[]> {
    return copiesOf(this.disk, this.dir, keyOf(id))
  }

  async remove(copies: readonly Copy[]): Promise<void> {
    await Promise.all(copies.map(({ path }) => this.disk.remove(path)))
  }
}
