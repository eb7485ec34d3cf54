import { counted, inPercent, inTokens } from '../../core/amounts.ts'
import type { Point, Reset } from '../../core/ledger/curve.ts'
import type { Ledger } from '../../core/ledger/ledger.ts'
import { cellsIn, dotted, fitting, type Line, span, type Tone } from '../line.ts'

/** `chart` is drawn on a grid of cells: the gauge, then the curve from its top row down to its axis. */
export type ContextView = { size: Line; chart: readonly Line[]; legend: Line }

const EIGHTHS = ' ▁▂▃▄▅▆▇█'
const CURVE_ROWS = 3
const SCALE_CELLS = 5
const MARKS: Record<Reset, string> = { compaction: '▲', handover: '◆' }

const fullnessTone = (share: number): Tone => (share >= 0.8 ? 'bad' : share >= 0.6 ? 'warning' : 'good')

function gauge(tokens: number, windowTokens: number, columns: number): Line {
  const cells = Math.max(0, columns - SCALE_CELLS)
  const full = Math.min(cells, Math.ceil((cells * tokens) / windowTokens))
  const tone = fullnessTone(tokens / windowTokens)
  const percent = `${inPercent(tokens, windowTokens)} `.padStart(SCALE_CELLS)
  return [span(percent + '━'.repeat(full), tone), span('━'.repeat(cells - full), 'rule')]
}

/** One point a column. A reset is marked in the first column of its point. */
function resampled(points: readonly Point[], columns: number): readonly Omit<Point, 'requests'>[] {
  const startOf = (column: number) => Math.floor((column * points.length) / columns)
  return Array.from({ length: columns }, (_, column) => {
    const own = points.slice(startOf(column), Math.max(startOf(column + 1), startOf(column) + 1))
    const isRepeat = column > 0 && startOf(column - 1) === startOf(column)
    const reset = isRepeat ? undefined : own.find((point) => point.reset)?.reset
    return { tokens: Math.max(...own.map((point) => point.tokens)), reset }
  })
}

function curve(points: readonly Point[], columns: number): readonly Line[] {
  const peak = Math.max(0, ...points.map((point) => point.tokens))
  if (points.length < 2 || peak === 0) return []
  const bars = resampled(points, Math.max(1, columns - SCALE_CELLS))
  const heights = bars.map(({ tokens }) => Math.ceil((8 * CURVE_ROWS * tokens) / peak))
  const scale = (text: string) => span(`${text} `.padStart(SCALE_CELLS), 'faint')
  const rows = Array.from({ length: CURVE_ROWS }, (_, row) => {
    const floor = 8 * (CURVE_ROWS - 1 - row)
    const blocks = heights.map((height) => EIGHTHS[Math.min(8, Math.max(0, height - floor))])
    return [scale(row === 0 ? inTokens(peak) : ''), span(blocks.join(''), 'accent')]
  })
  if (!bars.some(({ reset }) => reset)) return rows
  return [...rows, [scale(''), span(bars.map(({ reset }) => (reset ? MARKS[reset] : ' ')).join(''), 'warning')]]
}

export function contextViewOf(
  { loops, windowTokens, curve: { points }, totals }: Ledger,
  columns: number,
): ContextView {
  const tokens = loops.main.contextTokens
  const requests = points.reduce((sum, point) => sum + point.requests, 0)
  const handovers = points.filter(({ reset }) => reset === 'handover').length
  const resets = [
    totals.compactions > 0 && span(`${MARKS.compaction} ${counted(totals.compactions, 'compaction')}`, 'faint'),
    handovers > 0 && span(`${MARKS.handover} ${counted(handovers, 'handover')}`, 'faint'),
  ]
  const length = requests > 1 && span(`over ${counted(requests, 'request')}`, 'faint')
  const legend = fitting(columns - SCALE_CELLS, dotted([length, ...resets]), dotted(resets))
  const size = `${inTokens(tokens)}${windowTokens > 0 ? ` of ${inTokens(windowTokens)}` : ''} tokens`
  return {
    size: [tokens > 0 ? span(size) : span('fresh', 'faint')],
    chart: [...(windowTokens > 0 ? [gauge(tokens, windowTokens, columns)] : []), ...curve(points, columns)],
    legend: cellsIn(legend) > 0 ? [span(' '.repeat(SCALE_CELLS)), ...legend] : [],
  }
}
