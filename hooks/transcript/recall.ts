import type { Event } from '../core/event.ts'
import { baseName } from '../core/paths.ts'
import { causeOf, clip, code, phrase } from '../core/text.ts'
import type { Disk } from '../store/disk.ts'
import { readTranscript } from './read.ts'
import { answerOf } from './recall-answer.ts'
import { type Entry, entryOf } from './recall-entries.ts'
import { MAX_INDEX_CHARS, type Passage, RecallIndex } from './recall-index.ts'
import { DEFAULT_PASSAGES, MAX_PASSAGES, RecallInput } from './recall-tool.ts'

/** A saved record as text. A later one with the same `id` takes its place. */
export type Document = { id: string; text: string; atMs: number }

/** How far a transcript has been indexed: its size then, and the entries taken from each of its loops. */
type Progress = { bytes?: number; taken: ReadonlyMap<string, number>; problem?: string }

/** The work between two pauses, in characters indexed. Parsing a byte costs about a tenth as much. */
const SLICE_CHARS = 12_000
const SLICE_BYTES = 10 * SLICE_CHARS
const MAX_QUERY_CHARS = 1_000
const MAX_PROBLEMS_SHOWN = 5
const USAGE = 'recall needs `query`, a few words to look for. `from` may be user, claude or calls; `limit` is a number.'

const isFrom = (from: RecallInput['from'], { voice, title }: Passage) =>
  from === undefined || (from === 'calls' ? voice !== 'record' && title !== '' : voice === from)

/** Finds again what one lineage of sessions said and did. */
export class Recall {
  private readonly disk: Disk
  private readonly pause: () => Promise<void>
  private readonly passages: RecallIndex
  private readonly transcripts = new Map<string, Progress>()
  private readonly documents = new Map<string, readonly Passage[]>()
  private latest: Promise<void> = Promise.resolve()
  private waiting = 0
  private workedChars = 0

  /** `pause` is awaited after every few milliseconds of work. */
  constructor(disk: Disk, pause: () => Promise<void>, maxChars = MAX_INDEX_CHARS) {
    this.disk = disk
    this.pause = pause
    this.passages = new RecallIndex(maxChars)
  }

  /**
   * Indexes what is new in `transcripts` (absolute paths, oldest first) and `documents`. Calls take turns, and one
   * that finds nothing new is cheap. A transcript that cannot be read is named in answers and tried again next time.
   */
  index(transcripts: readonly string[], documents: readonly Document[] = []): Promise<void> {
    const run = async () => {
      for (const document of documents) await this.indexDocument(document)
      for (const path of transcripts) await this.indexTranscript(path.replaceAll('\\', '/'))
    }
    this.waiting++
    this.latest = this.latest.then(run, run).finally(() => this.waiting--)
    return this.latest
  }

  /** The tool's result for the tool's `input`, from what has been indexed so far. */
  answer(input: unknown): string {
    const { data } = RecallInput.safeParse(input)
    if (!data) return USAGE
    const query = clip(data.query, MAX_QUERY_CHARS)
    const hits = this.passages.search(query, (passage) => isFrom(data.from, passage))
    return answerOf(query, hits, Math.min(data.limit ?? DEFAULT_PASSAGES, MAX_PASSAGES), this.notes())
  }

  private notes(): string[] {
    const problems = [...this.transcripts].flatMap(([path, { problem }]) =>
      problem === undefined ? [] : [`Not searched: ${code(path, 300)} could not be read (${problem}).`],
    )
    const unnamed = problems.length - MAX_PROBLEMS_SHOWN
    return [
      ...problems.slice(0, MAX_PROBLEMS_SHOWN),
      unnamed > 0 ? `Nor could ${unnamed} more.` : '',
      this.waiting > 0 ? 'Indexing is still under way: ask again if something is missing.' : '',
      this.passages.hasDropped ? 'The history is too long to hold whole: the oldest tool output was not searched.' : '',
    ].filter((note) => note !== '')
  }

  private async add(entry: Entry): Promise<readonly Passage[]> {
    const added: Passage[] = []
    for (const passage of this.passages.add(entry)) {
      added.push(passage)
      await this.worked(passage.title.length + passage.text.length)
    }
    return added
  }

  private async worked(chars: number): Promise<void> {
    this.workedChars += chars
    if (this.workedChars < SLICE_CHARS) return
    this.workedChars = 0
    await this.pause()
  }

  private async indexDocument({ id, text, atMs }: Document): Promise<void> {
    const added = await this.add({ voice: 'record', who: 'the saved record', title: phrase(id, 80), text, atMs })
    for (const passage of this.documents.get(id) ?? []) if (!added.includes(passage)) this.passages.remove(passage)
    this.documents.set(id, added)
  }

  private async indexTranscript(path: string): Promise<void> {
    const before: Progress = this.transcripts.get(path) ?? { taken: new Map() }
    try {
      const name = baseName(path)
      const bytes = (await this.disk.list(path.slice(0, -name.length - 1))).find((file) => file.name === name)?.bytes
      if (before.bytes !== undefined && (bytes ?? before.bytes) === before.bytes) return
      const hasShrunk = (bytes ?? 0) < (before.bytes ?? 0)
      this.transcripts.set(path, { bytes, taken: await this.read(path, hasShrunk ? new Map() : before.taken) })
    } catch (error) {
      this.transcripts.set(path, { taken: before.taken, problem: causeOf(error) })
    }
  }

  /** Skips what an earlier reading took, bar the last of each kind: a reply may have been unfinished then. */
  private async read(path: string, before: Progress['taken']): Promise<Progress['taken']> {
    const taken = new Map<string, number>()
    const events: Event[] = []
    const drain = async () => {
      for (const event of events.splice(0)) {
        const entry = entryOf(event)
        if (entry) await this.add(entry)
      }
    }
    const { disk } = this
    const rest = (bytes: number) => drain().then(() => this.worked((bytes * SLICE_CHARS) / SLICE_BYTES))
    async function* paced(file: string): AsyncGenerator<Uint8Array> {
      for await (const piece of disk.stream(file)) {
        for (let start = 0; start < piece.length; start += SLICE_BYTES) {
          const slice = piece.subarray(start, start + SLICE_BYTES)
          await rest(slice.length)
          yield slice
        }
      }
    }
    await readTranscript({ ...disk, stream: paced }, path, (event) => {
      if (!('loop' in event)) return
      const key = `${event.kind} ${event.loop}`
      const count = (taken.get(key) ?? 0) + 1
      taken.set(key, count)
      if (count >= (before.get(key) ?? 0)) events.push(event)
    })
    await drain()
    return taken
  }
}
