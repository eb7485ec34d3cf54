import { type Card, type Fix, isProcess, titleOf } from '../../core/habits/card.ts'
import type { Control } from '../control.ts'
import { dotted, type Line, prose, type Span, span } from '../line.ts'
import { decisionsOn } from './cards.ts'
import { inWords } from './costs.ts'

export type DecisionView = { number: number; mark: Span; title: Line; details: readonly Line[]; control: Control }

const savedSpan = ({ saved }: Card) => inWords(saved) !== '' && span(`saved ${inWords(saved)}`, 'good')

function fixView(card: Card, { text, sent, obeyed, broken }: Fix, hotkey: string | undefined): DecisionView {
  const { number } = card
  const outcome = dotted([
    span(isProcess(card) ? 're-plan sent once' : `sent ×${sent}`, 'faint'),
    card.source === 'habit judge' && span('no detector measures it', 'faint'),
    !card.source && obeyed + broken === 0 && span('no occasion yet', 'faint'),
    obeyed > 0 && span(`obeyed ${obeyed}×`, 'good'),
    broken > 0 && span(`broken ${broken}×`, 'bad'),
    savedSpan(card),
  ])
  return {
    number,
    mark: broken > obeyed ? span('✗', 'bad') : span('✓', 'good'),
    title: prose(text),
    details: [outcome],
    control: { id: `withdraw-${number}`, label: 'Withdraw', hotkey, intent: { kind: 'ignore', card: number } },
  }
}

function ignoredView(card: Card): DecisionView {
  const saved = savedSpan(card)
  return {
    number: card.number,
    mark: span('–', 'faint'),
    title: prose(`Ignored: ${titleOf(card).replaceAll('`', '')}`, 'faint'),
    details: saved ? [[saved]] : [],
    control: { ...decisionsOn(card.number)[0], id: `revive-${card.number}` },
  }
}

/** The fixes in force, newest first and that one with the hotkey; then the cards that were ignored. */
export function decisionsViewOf(cards: readonly Card[]): readonly DecisionView[] {
  const fixes = cards
    .flatMap((card) => (card.decision.kind === 'fixed' ? [{ card, fix: card.decision }] : []))
    .sort((a, b) => b.fix.sinceRequest - a.fix.sinceRequest || b.card.number - a.card.number)
    .map(({ card, fix }, index) => fixView(card, fix, index === 0 ? 'w' : undefined))
  return [...fixes, ...cards.filter(({ decision }) => decision.kind === 'ignored').map(ignoredView)]
}
