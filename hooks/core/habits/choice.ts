import type { Pane } from '../pane.ts'
import { type Card, isOpen } from './card.ts'

/** The card that a command's arguments name, and the text after its number; or why there is none. */
export type Choice = { card: Card; text: string } | { refusal: string }

const NUMBER = /^#?(\d+)[.:]?(?:\s+|$)/

/** The fix to withdraw. Without a number: the only one that was sent. */
export function sentFixOf(args: string, cards: readonly Card[], pane: Pane): Choice {
  const numbers = cards.filter(({ decision }) => decision.kind === 'fixed').map(({ number }) => number)
  if (numbers.length === 0) return { refusal: 'No fix was sent, so there is none to withdraw.' }
  const named = args === '' && numbers.length === 1 ? `${numbers[0]}` : args
  const choice = NUMBER.test(named) ? choiceOf(named, cards, pane) : undefined
  if (choice && 'card' in choice && numbers.includes(choice.card.number)) return choice
  return { refusal: `Name a fix that was sent: ${numbers.join(', ')}.` }
}

/** Without a number: the card open in the pane, else the first that is undecided. */
export function choiceOf(args: string, cards: readonly Card[], pane: Pane): Choice {
  const [lead = '', digits] = NUMBER.exec(args) ?? []
  const text = args.slice(lead.length).trim()
  if (cards.length === 0) return { refusal: 'There are no cards yet.' }
  const implied = 'card' in pane ? pane.card : cards.find(isOpen)?.number
  const card = cards.find(({ number }) => number === (digits === undefined ? implied : Number(digits)))
  if (card) return { card, text }
  const numbers = cards.map(({ number }) => number).join(', ')
  const cause = digits === undefined ? 'Every card is decided, so name one' : `There is no card ${digits}`
  return { refusal: `${cause}. The cards are: ${numbers}.` }
}
