import { oneLine } from '../core/text.ts'
import { cellsOf } from './cells.ts'

export type Tone = 'plain' | 'strong' | 'faint' | 'rule' | 'accent' | 'code' | 'good' | 'warning' | 'bad'

export type Span = { text: string; tone: Tone }

/** Printable text in tones: what a view model says, and a component draws. */
export type Line = readonly Span[]

export const span = (text: string, tone: Tone = 'plain'): Span => ({ text, tone })

export const cellsIn = (line: Line) => line.reduce((cells, { text }) => cells + cellsOf(text), 0)

/** A sentence, with what it has between backticks set as code. */
export function prose(text: string, tone: Tone = 'plain'): Line {
  const parts = oneLine(text).split(/`([^`]+)`/)
  return parts.map((part, index) => span(part, index % 2 === 1 ? 'code' : tone)).filter((each) => each.text !== '')
}

/** The facts that are there, with a dot between each two. */
export const dotted = (facts: readonly (Span | false)[]): Line =>
  facts.filter((fact) => fact !== false).flatMap((fact, index) => (index === 0 ? [fact] : [span(' · ', 'faint'), fact]))

/** The first of `lines` that fits in `cells`, else the last. */
export const fitting = (cells: number, ...lines: readonly Line[]): Line =>
  lines.find((line) => cellsIn(line) <= cells) ?? lines.at(-1) ?? []
