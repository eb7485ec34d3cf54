import { excerpt } from '../core/text.ts'
import { digest } from '../store/digest.ts'
import { passagesOf } from '../store/search/passages.ts'
import { type Hit, type Indexed, TextIndex } from '../store/search/text-index.ts'
import type { Entry, Voice } from './recall-entries.ts'

/** `entry` is shared by the passages of one message or call. */
export type Passage = Indexed & Entry & { entry: string }

export const MAX_INDEX_CHARS = 12_000_000
const PASSAGE_CHARS = 1_500
const MAX_ENTRY_CHARS = 200_000
/** What a passage costs beyond its text, so that countless tiny ones are bounded too. */
const OVERHEAD_CHARS = 100
const WEIGHTS: Record<Voice, number> = { user: 2, claude: 1.6, record: 1.3, agent: 1.2, call: 1 }

const charsOf = ({ title, text }: Passage) => title.length + text.length + OVERHEAD_CHARS

/** Masked passages, each held once. When it is full the oldest calls go first, and the user's words last. */
export class RecallIndex {
  private readonly index = new TextIndex<Passage>()
  /** In the order that they are given up. */
  private readonly held: Record<Voice, Set<Passage>> = {
    call: new Set(),
    agent: new Set(),
    record: new Set(),
    claude: new Set(),
    user: new Set(),
  }
  private readonly maxChars: number
  private chars = 0
  hasDropped = false

  constructor(maxChars: number) {
    this.maxChars = maxChars
  }

  /** Indexes `entry` a passage at a time, yielding each so that the caller can pause. */
  *add(entry: Entry): Generator<Passage> {
    const { voice, who, title, atMs } = entry
    const texts = passagesOf(excerpt(entry.text, MAX_ENTRY_CHARS).trim() || title, PASSAGE_CHARS)
    const group = digest(`${who}\n${title}\n${atMs}\n${texts[0]}`)
    for (const text of texts) {
      const id = digest(`${who}\n${title}\n${text}`)
      const passage = this.index.get(id) ?? this.insert({ ...entry, id, text, weight: WEIGHTS[voice], entry: group })
      passage.atMs = Math.max(passage.atMs, atMs)
      yield passage
    }
  }

  remove(passage: Passage): void {
    if (!this.held[passage.voice].delete(passage)) return
    this.index.remove(passage)
    this.chars -= charsOf(passage)
  }

  search(query: string, isWanted: (passage: Passage) => boolean): readonly Hit<Passage>[] {
    return this.index.search(query, isWanted)
  }

  private insert(passage: Passage): Passage {
    this.index.add(passage)
    this.held[passage.voice].add(passage)
    this.chars += charsOf(passage)
    for (const passages of Object.values(this.held)) {
      while (this.chars > this.maxChars) {
        const [oldest] = passages
        if (!oldest) break
        this.remove(oldest)
        this.hasDropped = true
      }
    }
    return passage
  }
}
