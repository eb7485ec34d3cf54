import { counted, inPercent } from '../../core/amounts.ts'
import { type Card, type Evidence, isOpen, type Tally, titleOf } from '../../core/habits/card.ts'
import { PLAN_ID } from '../../core/judges/exhibits.ts'
import type { Pane } from '../../core/pane.ts'
import type { State } from '../../core/state.ts'
import { printable } from '../../core/text.ts'
import { cell } from '../cells.ts'
import type { Control, Intent } from '../control.ts'
import { cellsIn, dotted, fitting, type Line, prose, span } from '../line.ts'
import { estimated, inColumns, measuresOf } from './costs.ts'

/** What a card says, wherever it is drawn. `maxRows` shortens it where its controls would be out of sight. */
export type CardFace = { number: number; title: Line; cost: Line; fix: Line; maxRows?: { title: number; fix: number } }

/** The `current` card has the hotkeys. A `folded` one is a single row, which picks it. */
export type CardView = CardFace & { controls: readonly Control[] } & (
    | { form: 'current'; calls: readonly Line[] }
    | { form: 'rewording'; draft: string; columns: number }
    | { form: 'waiting' }
    | { form: 'folded' }
  )

/** `note` stands in for the cards until there has been one. */
export type CardsView = { heading: string; note?: Line; cards: readonly CardView[]; frame: 'boxed' | 'bare' }

export type Room = { columns: number; rows: number }

const NO_CARDS = [span('None open. A card appears when a habit repeats.', 'faint')]
const MAX_CALL_ROWS = 12
const MIN_CALL_ROWS = 3
const CALL_COST_CELLS = 21
const WORD_CELLS = 5
const CONTROL_ROWS = 1
/** A card with a row each for its title, its cost and its controls. */
const SQUEEZED_ROWS = 3
/** What a box's border and padding take. */
export const BOX = { columns: 4, rows: 2 }
export const NUMBER_CELLS = 3

/** The cells that a boxed card has for its text. */
export const insideBox = (columns: number) => columns - BOX.columns - NUMBER_CELLS

/** The open card that a key decides: the one picked in the pane, else the oldest. */
export function currentCard({ habits, pane }: State): Card | undefined {
  const open = habits.cards.filter(isOpen)
  return open.find(({ number }) => 'card' in pane && pane.card === number) ?? open[0]
}

/** How often, and what it cost in time and context. A card that cites only a plan has cost nothing yet. */
export const factsOf = ({ sightings, cost }: Tally) => [
  sightings > 0 ? `${sightings}×` : 'planned',
  ...measuresOf(cost),
]

/** A card gives no share of a `sessionUsd` that cannot be the whole of it. */
export function faceOf(card: Card, sessionUsd: number, columns: number): CardFace {
  const { number, fix, tally } = card
  const facts = factsOf(tally).map((text, index) => span(text, index === 0 ? 'warning' : 'plain'))
  const [usd, share] = [estimated(tally.cost.usd), inPercent(tally.cost.usd, sessionUsd)]
  const shares =
    tally.cost.usd > sessionUsd
      ? [usd]
      : [`${usd}, ${share} of the session's cost`, `${usd}, ${share} of cost`, `${share} of cost`]
  const cost = fitting(columns, ...shares.map((text) => dotted([...facts, tally.cost.usd > 0 && span(text)])))
  return { number, title: prose(titleOf(card), 'strong'), cost, fix: prose(fix) }
}

function callLine({ id, label, isInAgent, cost }: Evidence, columns: number): Line {
  const isFree = cost.ms + cost.tokens + cost.usd === 0
  const figures = isFree ? (id.startsWith(PLAN_ID) ? 'planned' : 'not waste') : inColumns(cost)
  const who = isInAgent ? 'agent ' : ''
  return [
    span(who, 'faint'),
    span(cell(label, columns - CALL_COST_CELLS - who.length), isFree ? 'faint' : 'code'),
    span(figures.padStart(CALL_COST_CELLS), 'faint'),
  ]
}

/** The latest calls behind a card, each with what it wasted. */
export function callLines(evidence: readonly Evidence[], { columns, rows }: Room): readonly Line[] {
  const room = Math.min(MAX_CALL_ROWS, Math.max(MIN_CALL_ROWS, rows))
  if (evidence.length <= room) return evidence.map((call) => callLine(call, columns))
  const latest = evidence.slice(1 - room).map((call) => callLine(call, columns))
  return [...latest, [span(`and ${counted(evidence.length - latest.length, 'earlier call')}`, 'faint')]]
}

const turn = (to: Pane): Intent => ({ kind: 'pane-turned', to })

/** The three decisions on a card. */
export const decisionsOn = (card: number): readonly [Control, Control, Control] => [
  { id: `fix-${card}`, label: 'Fix', intent: { kind: 'fix', card } },
  { id: `reword-${card}`, label: 'Fix…', intent: turn({ kind: 'rewording', card }) },
  { id: `ignore-${card}`, label: 'Ignore', intent: { kind: 'ignore', card } },
]

function otherView(face: CardFace, form: 'waiting' | 'folded'): CardView {
  const card = face.number
  const hotkey = card < 10 ? `${card}` : undefined
  const pick = { id: `pick-${card}`, label: 'Select', hotkey, intent: turn({ kind: 'picked', card }) }
  return { ...face, form, controls: [pick] }
}

function currentView(card: Card, face: CardFace, pane: Pane, inside: Room): CardView {
  const { number } = card
  const kind = 'card' in pane && pane.card === number ? pane.kind : 'picked'
  const back = turn({ kind: 'picked', card: number })
  if (kind === 'rewording') {
    const controls = [{ id: `cancel-${number}`, label: 'Cancel', intent: back }]
    return { ...face, form: 'rewording', draft: printable(card.fix), columns: inside.columns, controls }
  }
  const [label, intent] = kind === 'calls' ? ['Hide', back] : ['Calls', turn({ kind: 'calls', card: number })]
  const controls = [...decisionsOn(number), { id: `calls-${number}`, label, intent }].map((control, index) => ({
    ...control,
    hotkey: 'fexi'[index],
  }))
  return { ...face, form: 'current', controls, calls: kind === 'calls' ? callLines(card.tally.evidence, inside) : [] }
}

/** About how many rows a line wraps to; breaking at words leaves the end of each unused. */
export const rowsOf = (line: Line, columns: number) =>
  cellsIn(line) <= columns ? 1 : Math.ceil(cellsIn(line) / Math.max(1, columns - WORD_CELLS))

const heightOf = ({ title, cost, fix }: CardFace, columns: number) =>
  rowsOf(title, columns) + rowsOf(cost, columns) + rowsOf(fix, columns) + CONTROL_ROWS

/** `face` in `rows`, with its controls. The calls, when they are asked for, take the fix's place. */
function squeezed(face: CardFace, pane: Pane, { columns, rows }: Room): CardFace {
  if (pane.kind === 'calls' || pane.kind === 'rewording') return { ...face, fix: [], maxRows: { title: 1, fix: 1 } }
  const free = rows - rowsOf(face.cost, columns) - CONTROL_ROWS
  const title = Math.max(1, Math.min(rowsOf(face.title, columns), Math.floor(free / 2)))
  return { ...face, maxRows: { title, fix: Math.max(1, free - title) } }
}

/** The open cards, as fully as `room` allows: all in boxes, else the others folded, else with no box and shortened. */
export function cardsViewOf(state: State, room: Room): CardsView {
  const [current, open, { pane }] = [currentCard(state), state.habits.cards.filter(isOpen), state]
  if (state.habits.cards.length === 0) return { heading: 'Cards', note: NO_CARDS, cards: [], frame: 'boxed' }
  if (!current) return { heading: 'No open cards', cards: [], frame: 'boxed' }
  const heading = counted(open.length, 'open card')
  const { usd, sinceMs } = state.ledger.totals
  const hasOutlivedLedger = ({ tally }: Card) => tally.evidence.some(({ atMs }) => atMs < sinceMs)
  const face = (card: Card, columns: number) => faceOf(card, hasOutlivedLedger(card) ? 0 : usd, columns)
  const columns = insideBox(room.columns)
  const height = (card: Card) => heightOf(face(card, columns), columns) + BOX.rows
  const ownRows = room.rows - (open.length - 1)
  const spareRows = ownRows - height(current)

  if (spareRows >= (pane.kind === 'calls' ? MIN_CALL_ROWS : 0)) {
    const isRoomy = pane.kind !== 'calls' && open.reduce((rows, card) => rows + height(card), 0) <= room.rows
    const cards = open.map((card) =>
      card === current
        ? currentView(card, face(card, columns), pane, { columns, rows: spareRows })
        : otherView(face(card, columns), isRoomy ? 'waiting' : 'folded'),
    )
    return { heading, cards, frame: 'boxed' }
  }
  const bare = { columns: room.columns - NUMBER_CELLS, rows: ownRows }
  const short = squeezed(face(current, bare.columns), pane, bare)
  const others = open.filter((card) => card !== current).map((card) => otherView(face(card, bare.columns), 'folded'))
  const first = currentView(current, short, pane, { ...bare, rows: ownRows - SQUEEZED_ROWS })
  return { heading, cards: [first, ...others], frame: 'bare' }
}
