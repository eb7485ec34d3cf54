import { type Fields, fieldsOf, stringOf } from '../core/fields.ts'
import type { Disk } from '../store/disk.ts'
import { linesOf } from './lines.ts'

/** Counted as the files are read. A line is damaged when it is neither blank, a comment nor a JSON object. */
export type LineCounts = { rows: number; damaged: number }

/** One file's rows, with a look at the next one. */
export class Rows {
  private lines: readonly string[] = []
  private next = 0
  private readonly batches: AsyncGenerator<readonly string[]>
  private readonly counts: LineCounts
  /** Undefined once the lines at hand have run out; `fill` reads on. */
  head: Fields | undefined
  /** The latest timestamp seen, as written. ISO times sort as text. */
  time = ''

  constructor(disk: Disk, path: string, counts: LineCounts) {
    this.batches = linesOf(disk.stream(path))
    this.counts = counts
  }

  advance(): void {
    this.head = undefined
    while (this.head === undefined && this.next < this.lines.length)
      this.head = this.parse(this.lines[this.next++] ?? '')
    this.time = stringOf(this.head?.timestamp) || this.time
  }

  /** Resolves false at the end of the file. */
  async fill(): Promise<boolean> {
    while (this.head === undefined) {
      const batch = await this.batches.next()
      if (batch.done) return false
      this.lines = batch.value
      this.next = 0
      this.advance()
    }
    return true
  }

  async close(): Promise<void> {
    await this.batches.return(undefined)
  }

  private parse(line: string): Fields | undefined {
    try {
      const row = fieldsOf(JSON.parse(line))
      if (typeof row.type === 'string') {
        this.counts.rows++
        return row
      }
    } catch {
      if (/^\s*(?:$|\/\/|#)/.test(line)) return undefined
    }
    this.counts.damaged++
    return undefined
  }
}
