import { type Call, writesOf } from '../../ledger/call.ts'
import { relativePath } from '../../paths.ts'
import { code } from '../../text.ts'
import { writingCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { readingOf, textRead } from './reading.ts'
import { commandOf } from './steps.ts'

const MIN_TOKENS = 800
const BLOCK_CHARS = 256
const MIN_KEPT = 0.85
/** An edit spells out the old lines as well as the new. */
const EDIT_OVERHEAD = 2

/** The file that a call wrote whole, by the Write tool or from a heredoc. */
function writingOf(call: Call): { path: string; content: string } | undefined {
  if (call.outcome !== 'ok') return undefined
  if (call.act.kind === 'write') return call.act
  const content = commandOf(call)
  const writes = content.startsWith('cat ') && content.includes('<<') ? writesOf(call) : []
  return writes !== 'unknown' && writes[0] ? { path: writes[0], content } : undefined
}

/** How many whole blocks two texts have in common at one end, in characters and at most `maxChars`. */
function sharedChars(blockOf: (text: string, at: number) => string, a: string, b: string, maxChars: number): number {
  let at = 0
  while (at + BLOCK_CHARS <= maxChars && blockOf(a, at) === blockOf(b, at)) at += BLOCK_CHARS
  return at
}

const fromStart = (text: string, at: number) => text.slice(at, at + BLOCK_CHARS)
const fromEnd = (text: string, at: number) => text.slice(-at - BLOCK_CHARS, text.length - at)

/** The share of the longer text that lies in a common start or end, or in lines which follow the same line in both. */
function keptShare(before: string, now: string): number {
  const shorter = Math.min(before.length, now.length)
  const start = sharedChars(fromStart, before, now, shorter)
  const end = sharedChars(fromEnd, before, now, shorter - start)
  const pairsOf = (text: string) =>
    text
      .slice(start, text.length - end)
      .split(/\r?\n/)
      .map((line, at, lines) => `${lines[at - 1] ?? ''}\n${line}`)
  const known = new Set(pairsOf(before))
  const keptChars = pairsOf(now).reduce((sum, pair) => sum + (known.has(pair) ? pair.length / 2 : 0), start + end)
  return Math.min(1, keptChars / Math.max(before.length, now.length))
}

export const rewrite: Detector = {
  habit: 'rewrite',
  family: 'expense',
  isAskedBy: (order) => /\bWrite tool|\b(?:re)?write (?:the )?(?:whole|entire)/i.test(order),
  sight(call, earlier, ledger) {
    const { act } = call
    if (act.kind === 'edit' && call.outcome === 'ok') {
      const last = earlier.findLast(
        (other) => other.act.kind !== 'read' && 'path' in other.act && other.act.path === act.path,
      )
      return last?.act.kind === 'write' && last.inputTokens >= MIN_TOKENS ? 'clean' : undefined
    }
    const writing = call.inputTokens >= MIN_TOKENS ? writingOf(call) : undefined
    if (!writing) return undefined
    const { path, content } = writing
    const known = earlier.findLast((other) => {
      const reading = readingOf(other)
      return writingOf(other)?.path === path || (reading?.path === path && reading.isWhole)
    })
    if (!known) return undefined
    const kept = keptShare(writingOf(known)?.content ?? textRead(known), content)
    if (kept < MIN_KEPT) return undefined
    const file = code(relativePath(ledger.root, path))
    return {
      subject: '',
      wasted: [call],
      cost: writingCost(call, Math.round(call.inputTokens * (1 - EDIT_OVERHEAD * (1 - kept)))),
      title: `Claude keeps writing whole files for small changes, such as ${file}`,
      fix: `Change an existing file, such as ${file}, with Edit. Write it whole only when most of it changes.`,
    }
  },
}
