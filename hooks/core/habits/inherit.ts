import type { Restore } from '../carry/carry.ts'
import { MAIN } from '../ledger/event.ts'
import { type Card, nextNumber, standingFix } from './card.ts'

/** A stored card, less what counted on the requests, agents and context of the process that stored it. */
const moved = (card: Card): Card => ({
  ...card,
  tally: { ...card.tally, heldTokens: 0 },
  decision: card.decision.kind === 'fixed' ? { ...card.decision, told: [MAIN], sinceRequest: 0 } : card.decision,
})

/** `kept`, and those of `more` that are about another habit, numbered after them. */
function joined(kept: readonly Card[], more: readonly Card[]): readonly Card[] {
  const first = nextNumber(kept)
  const others = more.filter((card) => !kept.some(({ habit }) => habit === card.habit))
  return [...kept, ...others.map((card, index) => ({ ...card, number: first + index }))]
}

/** The cards after a record is restored. `hasBegun`: the conversation has work, and so perhaps cards, of its own. */
export function cardsAfter({ form, record }: Restore, cards: readonly Card[], hasBegun: boolean): readonly Card[] {
  const fixed = record.cards.filter(standingFix).map(moved)
  if (form === 'own') return record.cards.map(moved)
  if (form === 'notice' || form === 'none') return hasBegun ? cards : []
  if (!hasBegun) return form === 'brief' ? fixed : record.cards.map(moved)
  const withFix = (card: Card) => ({
    ...card,
    decision: fixed.find(({ habit }) => habit === card.habit)?.decision ?? card.decision,
  })
  return joined(cards.map(withFix), fixed)
}
