import { oneLine } from '../core/text.ts'
import { eastAsianWidth } from '../libs.ts'

const graphemes = new Intl.Segmenter()
const NARROW = /^[ -~·×…]*$/
const EMOJI = /\p{Emoji_Presentation}|\p{Emoji}\ufe0f/u
const INVISIBLE = /^[\p{Mark}\p{Default_Ignorable_Code_Point}]+$/u

function cellsOfGrapheme(grapheme: string): number {
  if (INVISIBLE.test(grapheme)) return 0
  return EMOJI.test(grapheme) ? 2 : eastAsianWidth(grapheme.codePointAt(0) ?? 0)
}

/** How many terminal cells printable text fills. */
export const cellsOf = (text: string) =>
  NARROW.test(text)
    ? text.length
    : [...graphemes.segment(text)].reduce((cells, { segment }) => cells + cellsOfGrapheme(segment), 0)

/** `text` on one printable line of at most `cells`, ending in an ellipsis when cut. */
export function cut(text: string, cells: number): string {
  const line = oneLine(text)
  if (cellsOf(line) <= cells) return line
  let [kept, room] = ['', cells - 1]
  for (const { segment } of graphemes.segment(line)) {
    room -= cellsOfGrapheme(segment)
    if (room < 0) break
    kept += segment
  }
  return cells > 0 ? `${kept.trimEnd()}…` : ''
}

/** `text` cut or padded to exactly `cells`. */
export function cell(text: string, cells: number): string {
  const line = cut(text, cells)
  return line + ' '.repeat(Math.max(0, cells - cellsOf(line)))
}
