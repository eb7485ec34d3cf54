import { baseName } from '../../core/paths.ts'
import type { Copies } from '../copies.ts'
import type { Ports } from '../ports.ts'
import { draft, type StoreError } from '../stored.ts'
import { type Document, documentOf } from './fields.ts'
import { MAX_MEMBERS, type Member, Segment, segmentText } from './segment.ts'

/** `current` leads from a segment's member to its record. A member that is not in it has been saved over or removed. */
export type RecordIndex = {
  segments: readonly Segment[]
  current: ReadonlyMap<Member, Copies>
  /** How many records there was no time to read. */
  waiting: number
  problems: readonly StoreError[]
}

type Filed = { path: string; stamp: string; segment?: Segment }

/** Keeps a file under the 4 MiB that Claude Code reads at once, in any script. */
const MAX_SEGMENT_CHARS = 2_400_000
/** Segments with fewer current members are merged whenever one is written, which bounds the number of files. */
const MIN_MEMBERS = 40
const READS_AT_ONCE = 10

const dirOf = (storeDir: string) => `${storeDir}/index`
const keyIn = ({ copy }: Member) => copy.slice(0, copy.indexOf('.'))

function charsOf({ counts }: Document): number {
  let chars = 0
  for (const term of counts.keys()) chars += term.length + 4
  return chars
}

/** What was read last time. A file is never rewritten, so only one that is new or was damaged is read again. */
let lastRead: readonly Filed[] = []

async function readSegments({ disk, storeDir }: Ports): Promise<readonly Filed[]> {
  const files = (await disk.list(dirOf(storeDir))).filter(({ isDir }) => !isDir)
  const filed = files
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(async ({ name, changedAtMs, bytes }) => {
      const [path, stamp] = [`${dirOf(storeDir)}/${name}`, `${changedAtMs} ${bytes}`]
      const known = lastRead.find((each) => each.path === path && each.stamp === stamp)
      return known ?? { path, stamp, segment: Segment.of((await disk.read(path)) ?? '') }
    })
  lastRead = await Promise.all(filed)
  return lastRead
}

/** Writes `documents` as they come, in files of a bounded size. */
async function writeSegments({ disk, storeDir }: Ports, documents: AsyncIterable<Document>): Promise<Segment[]> {
  const segments: Segment[] = []
  let [batch, chars]: [Document[], number] = [[], 0]
  const flush = async () => {
    const text = segmentText(batch)
    await disk.rename(await draft(disk, storeDir, text), `${dirOf(storeDir)}/${crypto.randomUUID()}`)
    segments.push(...[Segment.of(text)].filter((segment) => segment !== undefined))
    ;[batch, chars] = [[], 0]
  }
  for await (const document of documents) {
    batch.push(document)
    chars += charsOf(document)
    if (batch.length === MAX_MEMBERS || chars > MAX_SEGMENT_CHARS) await flush()
  }
  if (batch.length > 0) await flush()
  return segments
}

/** Pairs each record with the first member that was made from its current copy. The rest are `missing`. */
function paired(segments: readonly Segment[], records: readonly Copies[]) {
  const missing = new Map(records.map((copies) => [baseName(copies[0].path), copies]))
  const current = new Map<Member, Copies>()
  for (const member of segments.flatMap(({ members }) => members)) {
    const copies = missing.get(member.copy)
    if (copies) current.set(member, copies)
    missing.delete(member.copy)
  }
  return { current, missing: [...missing.values()] }
}

/**
 * Brings the index up to date, and takes out every word of a record that is gone. New records are read newest first,
 * for as long as `hasTime` says. No file is rewritten, so any number of processes may do this at once.
 */
export async function refreshIndex(ports: Ports, hasTime = () => true): Promise<RecordIndex> {
  const [filed, records] = await Promise.all([readSegments(ports), ports.store.catalogue({ kind: 'all' })])
  const segments = filed.flatMap(({ segment }) => segment ?? [])
  const { current, missing } = paired(segments, records)
  const keys = new Set(records.map(([{ key }]) => key))
  const currentIn = ({ members }: Segment) => members.filter((member) => current.has(member))
  const minMembers = missing.length > 0 && hasTime() ? MIN_MEMBERS : 1
  const isSound = (segment?: Segment) =>
    segment?.members.every((member) => keys.has(keyIn(member))) && currentIn(segment).length >= minMembers
  const spent = filed.filter(({ segment }) => !isSound(segment))
  const problems: StoreError[] = []

  async function* documents(): AsyncGenerator<Document> {
    for (const { segment } of spent) if (segment) yield* segment.documents(currentIn(segment))
    while (missing.length > 0 && hasTime()) {
      const batch = missing.splice(0, READS_AT_ONCE)
      const opened = await Promise.all(batch.map(async (copies) => ({ copies, ...(await ports.store.open(copies)) })))
      for (const { copies, record, problems: found } of opened) {
        if (record) yield documentOf(baseName(copies[0].path), record)
        else problems.push(...found)
      }
    }
  }

  const written = await writeSegments(ports, documents())
  await Promise.all(spent.map(({ path }) => ports.disk.remove(path)))
  const all = [...segments.filter(isSound), ...written]
  const isChanged = spent.length + written.length > 0
  return {
    segments: all,
    current: isChanged ? paired(all, records).current : current,
    waiting: missing.length,
    problems,
  }
}

/** Takes the words of removed records out of the index, and reads no record. */
export const cleanIndex = (ports: Ports) => refreshIndex(ports, () => false)
