import { counted, inTime, inTokens } from '../../core/amounts.ts'
import type { Ledger } from '../../core/ledger/ledger.ts'
import { type Purpose, sumOf, type Totals } from '../../core/ledger/totals.ts'
import { dotted, type Line, span } from '../line.ts'
import { estimated } from './costs.ts'

/** Where time and context went. `table` is drawn on a grid of cells, its heading first. */
export type SpendingView = { sum: Line; table: readonly Line[]; notes: readonly Line[] }

const LABEL_CELLS = 8
const FIGURE_CELLS = 8
const MAX_BAR_CELLS = 24
/** A purpose with less than this share of both time and context is left out. */
const MIN_SHARE = 0.02

function barred(figure: string, amount: number, sums: Totals['ms'], cells: number): Line {
  const halves = Math.round((2 * cells * amount) / Math.max(1, ...Object.values(sums)))
  const bar = '━'.repeat(Math.floor(halves / 2)) + '╸'.repeat(halves % 2)
  return [span(`${figure.padStart(FIGURE_CELLS)} `), span(bar.padEnd(cells), 'accent')]
}

function table({ ms, tokens }: Totals, columns: number): readonly Line[] {
  const cells = Math.max(0, Math.min(MAX_BAR_CELLS, Math.floor((columns - LABEL_CELLS) / 2) - FIGURE_CELLS - 1))
  const shareOf = (purpose: Purpose) =>
    Math.max(ms[purpose] / Math.max(1, sumOf(ms)), tokens[purpose] / Math.max(1, sumOf(tokens)))
  const rows = (Object.keys(ms) as Purpose[])
    .filter((purpose) => shareOf(purpose) >= MIN_SHARE)
    .sort((a, b) => shareOf(b) - shareOf(a))
    .map((purpose) => [
      span(purpose.padEnd(LABEL_CELLS)),
      ...barred(inTime(ms[purpose]), ms[purpose], ms, cells),
      ...barred(inTokens(tokens[purpose]), tokens[purpose], tokens, cells),
    ])
  const heading = 'time'.padStart(LABEL_CELLS + FIGURE_CELLS) + 'context'.padStart(1 + cells + FIGURE_CELLS)
  return rows.length > 0 ? [[span(heading, 'faint')], ...rows] : []
}

function coldNote({ requests, tokens, usd }: Totals['cold']): readonly Line[] {
  const cost = ` ${counted(requests, 'request')} wrote ${inTokens(tokens)} tokens again, ${estimated(usd)}`
  return requests > 0 ? [[span('Cold cache:', 'warning'), span(cost, 'faint')]] : []
}

function overheadNote({ memoryTokens, mcpTokens }: Ledger['overhead']): readonly Line[] {
  const parts = [
    ...(memoryTokens > 0 ? [`${inTokens(memoryTokens)} tokens of memory files`] : []),
    ...(mcpTokens > 0 ? [`${inTokens(mcpTokens)} tokens of MCP schemas`] : []),
  ]
  return parts.length > 0 ? [[span('In every request:'), span(` ${parts.join(', ')}`, 'faint')]] : []
}

export const spendingViewOf = (
  { totals, overhead }: Ledger,
  columns: number,
  more: readonly Line[] = [],
): SpendingView => ({
  sum: dotted([span(inTime(sumOf(totals.ms))), span(estimated(totals.usd))]),
  table: table(totals, columns),
  notes: [...coldNote(totals.cold), ...overheadNote(overhead), ...more],
})
