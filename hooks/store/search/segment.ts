import { z } from '../../libs.ts'
import { decode, StoreError } from '../stored.ts'
import type { Document } from './fields.ts'

export type Member = Omit<Document, 'counts'>

/** Raise it whenever a record's terms or weights change: every index is then built again. */
const INDEX_FORMAT = 1

/** `members` is one string, since checking thousands of objects would take longer than a search. */
const Head = z.object({
  format: z.literal(INDEX_FORMAT),
  chars: z.number(),
  members: z.string(),
})

/** A posting is two printable characters, which hold a member's place and one of 32 levels of count. */
const [FIRST_CODE, CODES, LEVELS] = [33, 90, 32]
export const MAX_MEMBERS = 250

const levelOf = (count: number) => Math.max(1, Math.min(LEVELS - 1, Math.round(4 * Math.log2(1 + count))))
const COUNTS = Array.from({ length: LEVELS }, (_, level) => 2 ** (level / 4) - 1)

/** A line of JSON that lists `documents`, then a line for each term, in order: the term, a tab and its postings. */
export function segmentText(documents: readonly Document[]): string {
  const lines = new Map<string, string>()
  documents.forEach(({ counts }, place) => {
    for (const [term, count] of counts) {
      const code = place * LEVELS + levelOf(count)
      const posting = String.fromCharCode(FIRST_CODE + Math.floor(code / CODES), FIRST_CODE + (code % CODES))
      lines.set(term, (lines.get(term) ?? '') + posting)
    }
  })
  const body = [...lines.keys()]
    .sort()
    .map((term) => `${term}\t${lines.get(term)}\n`)
    .join('')
  const members = documents.map(({ copy, lineage, length }) => `${copy} ${lineage} ${length}`).join()
  return `${JSON.stringify({ format: INDEX_FORMAT, chars: body.length, members })}\n${body}`
}

/** One file of the index. It is searched as it lies, by bisection, so that opening it costs no more than reading it. */
export class Segment {
  readonly members: readonly Member[]
  private readonly body: string

  private constructor(members: readonly Member[], body: string) {
    this.members = members
    this.body = body
  }

  /** Undefined for text that is cut short, damaged or of another format. */
  static of(text: string): Segment | undefined {
    const start = text.indexOf('\n') + 1
    const head = decode({ format: INDEX_FORMAT, schema: Head }, '', text.slice(0, start))
    if (head instanceof StoreError || head.chars !== text.length - start || !text.endsWith('\n')) return undefined
    const members = head.members.split(',').map((member) => {
      const [copy = '', lineage = '', length] = member.split(' ')
      return { copy, lineage, length: Number(length) || 0 }
    })
    return new Segment(members, text.slice(start))
  }

  /** Visits the members that hold a term which starts with `prefix`. End it with a tab for one term exactly. */
  find(prefix: string, visit: (member: Member, count: number) => void): void {
    const { body } = this
    let [low, high] = [0, body.length]
    while (low < high) {
      const start = body.lastIndexOf('\n', ((low + high) >>> 1) - 1) + 1
      if (body.slice(start, start + prefix.length) < prefix) low = body.indexOf('\n', start) + 1
      else high = Math.min(start, high - 1)
    }
    while (body.startsWith(prefix, low)) low = this.readLine(low, visit)
  }

  /** The documents that were written, for `wanted` members alone. */
  documents(wanted: readonly Member[]): readonly Document[] {
    const counts = new Map(wanted.map((member) => [member, new Map<string, number>()]))
    for (let start = 0; start < this.body.length; ) {
      const term = this.body.slice(start, this.body.indexOf('\t', start))
      start = this.readLine(start, (member, count) => counts.get(member)?.set(term, count))
    }
    return [...counts].map(([member, counts]) => ({ ...member, counts }))
  }

  /** Gives the start of the next line. */
  private readLine(start: number, visit: (member: Member, count: number) => void): number {
    const { body } = this
    const end = body.indexOf('\n', start)
    for (let at = body.indexOf('\t', start) + 1; at > start && at < end; at += 2) {
      const code = (body.charCodeAt(at) - FIRST_CODE) * CODES + body.charCodeAt(at + 1) - FIRST_CODE
      const member = this.members[Math.floor(code / LEVELS)]
      if (member) visit(member, COUNTS[code % LEVELS] ?? 0)
    }
    return end + 1
  }
}
