import { changed } from '../bounded.ts'
import { hasBegun } from '../carry/carry.ts'
import type { Emit } from '../effect.ts'
import type { Event } from '../event.ts'
import { MAIN } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { PRICE, usdPerToken } from '../ledger/usage.ts'
import { inForce } from '../rules/learned.ts'
import type { State } from '../state.ts'
import { excerpt } from '../text.ts'
import { type Card, NO_TALLY, nextNumber, standingFix, type Tally, withTally } from './card.ts'
import { FREE } from './cost.ts'
import { briefAgent, judgeFix, repeatFixes, sendFix, withdraw } from './fixes.ts'
import { cardsAfter } from './inherit.ts'
import { examine, type Finding, NO_SUSPICIONS, type Suspicions, withTallies } from './suspicions.ts'

export type Habits = { cards: readonly Card[]; suspicions: Suspicions }

export const NO_HABITS: Habits = { cards: [], suspicions: NO_SUSPICIONS }

export const MAX_FIX_CHARS = 2_000

/** The user's decision on a card. Ignoring a fixed card withdraws its fix. */
export type HabitEvent = { kind: 'fix'; card: number; text?: string } | { kind: 'ignore'; card: number }

const withCards = (habits: Habits, cards: readonly Card[]) => (cards === habits.cards ? habits : { ...habits, cards })

const withCard = (habits: Habits, number: number, change: (card: Card) => Card) =>
  withCards(
    habits,
    changed(habits.cards, (card) => (card.number === number ? change(card) : card)),
  )

const OTHERS = ' (and others)'

/** A card's title names its first subject, and must stay true when it gathers more. */
const widened = (title: string, latest: string) => (title === latest || title.endsWith(OTHERS) ? title : title + OTHERS)

function withFinding(cards: readonly Card[], finding: Finding, emit: Emit): readonly Card[] {
  const { habit } = finding
  if (finding.kind === 'waste' && !cards.some((card) => card.habit === habit)) {
    const { title, fix } = finding
    const number = nextNumber(cards)
    const card: Card = { number, habit, title, fix, tally: NO_TALLY, decision: { kind: 'open' }, saved: FREE }
    return withFinding([...cards, card], finding, emit)
  }
  return changed(cards, (card) => {
    if (card.habit !== habit) return card
    const counted =
      finding.kind === 'waste'
        ? { ...card, title: widened(card.title, finding.title), tally: withTally(card.tally, finding.tally) }
        : card
    return judgeFix(counted, finding, emit)
  })
}

function withHeld(habits: Habits, change: (tally: Tally) => Tally): Habits {
  const ifHeld = (tally: Tally) => (tally.heldTokens > 0 ? change(tally) : tally)
  const cards = changed(habits.cards, (card) =>
    card.tally.heldTokens > 0 ? { ...card, tally: change(card.tally) } : card,
  )
  const suspicions = withTallies(habits.suspicions, ifHeld)
  return cards === habits.cards && suspicions === habits.suspicions ? habits : { cards, suspicions }
}

/** Only a habit with a card is proven: a replayed transcript knows nothing of `/saver reset`. */
function withOwn({ suspicions }: Habits, cards: readonly Card[]): Habits {
  const hasCard = (habit: string) => cards.some((card) => card.habit === habit)
  const list = suspicions.list.filter(({ habit, isProven }) => !isProven || hasCard(habit))
  return { cards, suspicions: { ...suspicions, list, proven: suspicions.proven.filter(hasCard) } }
}

function afterEvent({ habits, rules }: State, event: Event, ledger: Ledger, emit: Emit): Habits {
  // Claude must not hear that what a file of the project still says was withdrawn.
  const takeBack = (card: Card) => {
    if (!inForce(rules.learned).some(({ text }) => text === standingFix(card)?.text)) withdraw(card, ledger, emit)
  }
  switch (event.kind) {
    case 'reply': {
      if (event.loop !== MAIN) return habits
      const usd = PRICE.read * usdPerToken(event.model)
      // This runs for every tally at every reply, where spreading would be a tenth of the whole step.
      return withHeld(habits, ({ sightings, cost, heldTokens, evidence }) => ({
        sightings,
        cost: { ms: cost.ms, tokens: cost.tokens, usd: cost.usd + usd * heldTokens },
        heldTokens,
        evidence,
      }))
    }
    case 'compacted':
    case 'trimmed':
      // The main loop gets its fixes inside the compaction, with the record.
      if (event.kind === 'compacted' && event.loop !== MAIN) repeatFixes(habits.cards, event.loop, emit)
      return event.loop === MAIN ? withHeld(habits, (tally) => ({ ...tally, heldTokens: 0 })) : habits
    case 'rewound':
      repeatFixes(habits.cards, MAIN, emit)
      return habits
    case 'prompt':
      return event.loop === MAIN ? habits : withCards(habits, briefAgent(habits.cards, event.loop, event.text, emit))
    case 'fix':
      return withCard(habits, event.card, (card) => {
        const text = excerpt(event.text?.trim() || card.fix, MAX_FIX_CHARS)
        return sendFix(card, text, habits.suspicions.occasions[card.habit] ?? 0, ledger, emit)
      })
    case 'ignore':
      return withCard(habits, event.card, (card) => {
        takeBack(card)
        return { ...card, decision: { kind: 'ignored' } }
      })
    case 'judged':
      return event.verdict.kind === 'answered' && event.verdict.cards.length > 0
        ? withCards(habits, [...habits.cards, ...event.verdict.cards])
        : habits
    case 'reset':
      habits.cards.forEach(takeBack)
      return { ...NO_HABITS, suspicions: { ...NO_SUSPICIONS, orders: habits.suspicions.orders } }
    default:
      return habits
  }
}

/** `before` is the State ahead of `event`, and `ledger` the ledger after it. */
export function reduceHabits(before: State, event: Event, ledger: Ledger, emit: Emit): Habits {
  const { habits } = before
  if (event.kind === 'restored')
    return (event.form === 'own' ? withOwn : withCards)(habits, cardsAfter(event, habits.cards, hasBegun(before.carry)))
  const next = afterEvent(before, event, ledger, emit)
  if (ledger.entered === before.ledger.entered) return next
  const [suspicions, findings] = examine(next.suspicions, ledger)
  if (suspicions === next.suspicions) return next
  return { suspicions, cards: findings.reduce((cards, finding) => withFinding(cards, finding, emit), next.cards) }
}
