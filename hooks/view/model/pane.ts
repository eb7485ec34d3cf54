import type { State } from '../../core/state.ts'
import { type Line, span } from '../line.ts'
import { type CardsView, cardsViewOf, currentCard, type Room } from './cards.ts'
import { type ContextView, contextViewOf } from './context.ts'
import { ESTIMATE_NOTE } from './costs.ts'
import { type DecisionView, decisionsViewOf } from './decisions.ts'
import { type RulesView, rulesViewOf } from './rules.ts'
import { ownNotesOf, savingsOf } from './savings.ts'
import { type SpendingView, spendingViewOf } from './spending.ts'

/** Where the pane is drawn. `keys` is who has the keyboard, on a surface where that takes a chord. */
export type Seat = Room & { marginCells: number; keys?: 'pane' | 'prompt'; content: 'session' | 'sample' }

export type PaneView = {
  /** What the user acts on goes in `main`; the figures go beside it when there is room, else below. */
  layout: { direction: 'row' | 'column'; marginCells: number; mainColumns: number; sideColumns: number }
  /** The rows left blank between the sections of `main`. */
  gapRows: number
  banner: Line
  hint: Line
  cards: CardsView
  decisions: readonly DecisionView[]
  saved: Line
  rules: RulesView
  context: ContextView
  spending: SpendingView
  footnote: Line
}

export const GUTTER_CELLS = 3
const MIN_SPLIT_COLUMNS = 92
const MAX_COLUMNS = 164
/** A shorter pane needs its rows for a decision and the rule that it offers. */
const MIN_AIRY_ROWS = 10
const SIDE_SHARE = 0.4

function hintOf(state: State, { keys, content }: Seat): Line {
  if (keys === undefined) return []
  if (keys === 'pane') return [span('Tab moves · ↑↓ scroll · Esc leaves', 'faint')]
  // While the band has a card the chord stops there first, and the band's own key is the shorter way.
  const bandKey = content === 'session' && currentCard(state) ? '0 or ' : ''
  return [span(`${bandKey}ctrl+x tab for the keys`, 'faint')]
}

function layoutOf(seat: Seat): PaneView['layout'] {
  const { marginCells } = seat
  const columns = Math.max(1, Math.min(seat.columns - 2 * marginCells, MAX_COLUMNS))
  if (columns < MIN_SPLIT_COLUMNS)
    return { direction: 'column', marginCells, mainColumns: columns, sideColumns: columns }
  const sideColumns = Math.floor(columns * SIDE_SHARE)
  return { direction: 'row', marginCells, mainColumns: columns - sideColumns - GUTTER_CELLS, sideColumns }
}

export function paneViewOf(state: State, seat: Seat): PaneView {
  const { rows, content } = seat
  const layout = layoutOf(seat)
  const banner = content === 'sample' ? [span('SAMPLE', 'warning'), span(' · made up; nothing is sent', 'faint')] : []
  const room = { columns: layout.mainColumns, rows: rows - 1 - Math.sign(banner.length) }
  return {
    layout,
    gapRows: rows < MIN_AIRY_ROWS ? 0 : 1,
    banner,
    hint: hintOf(state, seat),
    cards: cardsViewOf(state, room),
    decisions: decisionsViewOf(state.habits.cards),
    saved: savingsOf(state),
    rules: rulesViewOf(state, room),
    context: contextViewOf(state.ledger, layout.sideColumns),
    spending: spendingViewOf(state.ledger, layout.sideColumns, ownNotesOf(state)),
    footnote: [span(ESTIMATE_NOTE, 'faint')],
  }
}
