import { pathKey } from '../core/paths.ts'
import type { Place, SessionRecord } from '../core/record/record.ts'
import { mask } from '../core/secrets.ts'
import { digest } from './digest.ts'
import type { Detail, Disk } from './disk.ts'
import { nonce } from './stored.ts'

/**
 * One saved state of a record: a file that is never rewritten. Its name holds all that choosing, ordering and pruning
 * need, so none of them opens it, and whatever is derived from it may be kept under its path for good.
 */
export type Copy = {
  path: string
  /** The same for every copy of one record. */
  key: string
  /** Counts a record's saves, so that a clock that went back cannot hide the latest. */
  serial: number
  savedAtMs: number
  project: string
  worktree: string
  isNamed: boolean
  bytes: number
  writtenAtMs: number
  /** Only on a record that sync brought. */
  source?: Source
}

/** The machine that saved a record, and the record's key there. */
export type Source = { machine: string; key: string }

export type Scope = { kind: 'worktree' | 'project'; place: Place } | { kind: 'all' }

/** A record's copies, newest first. */
export type Copies = readonly [Copy, ...Copy[]]

const SHELVES = [...'0123456789abcdef']
const NAME =
  /^([\da-f]{16})\.(\d+)\.(\d+)\.([\da-f]{16})\.([\da-f]{16})\.(named|auto)\.[\da-f]+(?:\.([\da-f]{8})-([\da-f]{16}))?\.json$/

export const keyOf = (id: string) => digest(mask(id).normalize())

export const marksOf = ({ project, worktree }: Place) => ({
  project: digest(mask(project)),
  worktree: digest(pathKey(mask(worktree))),
})

export function isIn(scope: Scope): (copy: Copy) => boolean {
  if (scope.kind === 'all') return () => true
  const { project, worktree } = marksOf(scope.place)
  return (copy) => copy.project === project && (scope.kind === 'project' || copy.worktree === worktree)
}

const shelfOf = (storeDir: string, key: string) => `${storeDir}/records/${key.charAt(0)}`

export function pathOfCopy(storeDir: string, record: SessionRecord, serial: number, source?: Source): string {
  const [key, { project, worktree }] = [keyOf(record.id), marksOf(record.place)]
  const savedAtMs = BigInt(Math.max(0, Math.round(record.savedAtMs)))
  const parts = [key, serial, savedAtMs, project, worktree, record.isNamed ? 'named' : 'auto', nonce()]
  if (source) parts.push(`${source.machine}-${source.key}`)
  return `${shelfOf(storeDir, key)}/${parts.join('.')}.json`
}

const latestFirst = (a: Copy, b: Copy) => b.serial - a.serial || b.savedAtMs - a.savedAtMs || (a.path < b.path ? 1 : -1)

/** A file with any other name is not longhaul's, or is a later version's: it is never touched. */
async function copiesOn(disk: Disk, shelf: string, detail: Detail, prefix = ''): Promise<Copy[]> {
  const copies: Copy[] = []
  for (const { name, bytes, changedAtMs } of await disk.list(shelf, detail)) {
    const parts = name.startsWith(prefix) && NAME.exec(name)
    if (!parts) continue
    copies.push({
      path: `${shelf}/${name}`,
      key: parts[1] ?? '',
      serial: Number(parts[2]),
      savedAtMs: Number(parts[3]),
      project: parts[4] ?? '',
      worktree: parts[5] ?? '',
      isNamed: parts[6] === 'named',
      bytes,
      writtenAtMs: changedAtMs,
      source: parts[7] ? { machine: parts[7], key: parts[8] ?? '' } : undefined,
    })
  }
  return copies
}

/** Newest first; none when there is no such record. */
export const copiesOf = async (disk: Disk, storeDir: string, key: string): Promise<readonly Copy[]> =>
  (await copiesOn(disk, shelfOf(storeDir, key), 'all', key)).sort(latestFirst)

/** Every record, the latest saved first, from file names alone. */
export async function catalogue(disk: Disk, storeDir: string, detail: Detail): Promise<readonly Copies[]> {
  const records = new Map<string, [Copy, ...Copy[]]>()
  for (const shelf of await Promise.all(SHELVES.map((name) => copiesOn(disk, shelfOf(storeDir, name), detail)))) {
    for (const copy of shelf) if (!records.get(copy.key)?.push(copy)) records.set(copy.key, [copy])
  }
  return [...records.values()].map((copies) => copies.sort(latestFirst)).sort((a, b) => b[0].savedAtMs - a[0].savedAtMs)
}
