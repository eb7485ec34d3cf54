import { appended } from '../bounded.ts'
import { type Cost, FREE, total } from './cost.ts'

/** A call behind a card. The first, rightful one costs nothing. */
export type Evidence = { id: string; label: string; atMs: number; isInAgent: boolean; cost: Cost }

export type Tally = {
  sightings: number
  cost: Cost
  /** The part of `cost.tokens` that is still in the main context, and so is paid for by every request. */
  heldTokens: number
  evidence: readonly Evidence[]
}

export type Fix = {
  kind: 'fixed'
  text: string
  /** The loops that have it. */
  told: readonly string[]
  /** To how many loops it was sent. */
  sent: number
  /** Requests up to this one were made without it. */
  sinceRequest: number
  /** What the habit cost per occasion before the fix: the credit for each clean occasion after it. */
  creditPerOccasion: Cost
  obeyed: number
  broken: number
}

export type Decision = { kind: 'open' } | { kind: 'ignored' } | Fix

export type Judge = 'habit judge' | 'process judge'

export type Card = {
  /** Never changes. */
  number: number
  /** A detector's id, or a judge's slug. */
  habit: string
  /** Absent when a detector found it. */
  source?: Judge
  title: string
  /** The suggested fix. */
  fix: string
  tally: Tally
  decision: Decision
  saved: Cost
}

export const MAX_EVIDENCE = 200

export const NO_TALLY: Tally = { sightings: 0, cost: FREE, heldTokens: 0, evidence: [] }

export const withTally = (tally: Tally, more: Tally): Tally => ({
  sightings: tally.sightings + more.sightings,
  cost: total(tally.cost, more.cost),
  heldTokens: tally.heldTokens + more.heldTokens,
  evidence: appended(
    tally.evidence,
    more.evidence.filter(({ id }) => !tally.evidence.some((known) => known.id === id)),
    MAX_EVIDENCE,
  ),
})

export const isOpen = (card: Card) => card.decision.kind === 'open'

export const nextNumber = (cards: readonly Card[]) => Math.max(0, ...cards.map((card) => card.number)) + 1

/** A process card's fix is a re-plan: the main loop hears it once, and no other ever does. */
export const isProcess = (card: Card) => card.source === 'process judge'

/** The title as it is shown: it names who did the work, when the main conversation did none of it. */
export function titleOf(card: Card): string {
  const { evidence } = card.tally
  const isAgents = !isProcess(card) && evidence.length > 0 && evidence.every(({ isInAgent }) => isInAgent)
  return isAgents ? card.title.replace(/^Claude /, 'A subagent ') : card.title
}

/** The card's fix, when it is one that stays in force. */
export const standingFix = (card: Card) =>
  card.decision.kind === 'fixed' && !isProcess(card) ? card.decision : undefined

/** The texts of the fixes in force. */
export const standingFixes = (cards: readonly Card[]) => cards.flatMap((card) => standingFix(card)?.text ?? [])
