import { termsOf } from './terms.ts'

const BREAKS = ['\n\n', '\n', '. ', '。', ' ']
const WINDOW_STEPS = 6

function cutBefore(text: string, start: number, maxChars: number): number {
  if (text.length - start <= maxChars) return text.length
  const half = start + Math.ceil(maxChars / 2)
  const room = text.slice(half, start + maxChars)
  const mark = BREAKS.find((each) => room.includes(each))
  if (mark) return half + room.lastIndexOf(mark) + mark.length
  return start + maxChars - (/[\ud800-\udbff]$/.test(room) ? 1 : 0)
}

/** All of `text` in pieces of at most `maxChars`, cut at the strongest break at hand and never inside a character. */
export function passagesOf(text: string, maxChars: number): string[] {
  const passages: string[] = []
  for (let start = 0; start < text.length; ) {
    const end = cutBefore(text, start, maxChars)
    passages.push(text.slice(start, end))
    start = end
  }
  return passages
}

/** The stretch of `text`, of about `maxChars`, that holds most of `terms`, with an ellipsis where it was cut. */
export function bestPassage(text: string, terms: readonly string[], maxChars: number): string {
  if (text.length <= maxChars) return text.trim()
  const pieces = passagesOf(text, Math.max(2, Math.floor(maxChars / WINDOW_STEPS)))
  const found = pieces.map((piece) => termsOf(piece).filter((term) => terms.includes(term)))
  const windows = pieces.map((_, start) => {
    let end = start
    for (let chars = 0; chars + (pieces[end]?.length ?? Infinity) <= maxChars; end++) chars += pieces[end]?.length ?? 0
    const held = new Set(found.slice(start, end).flat()).size
    const inMiddle = new Set(found.slice(start + 1, end - 1).flat()).size
    return { start, end, score: 2 * held + inMiddle }
  })
  const { start, end } = windows.reduce((best, each) => (each.score > best.score ? each : best))
  return `${start > 0 ? '…' : ''}${pieces.slice(start, end).join('').trim()}${end < pieces.length ? '…' : ''}`
}
