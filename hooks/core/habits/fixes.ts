import { appended, changed } from '../bounded.ts'
import type { Emit } from '../effect.ts'
import { MAIN } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { runningAgents } from '../ledger/loop.ts'
import { type Card, type Fix, isProcess, standingFix, standingFixes } from './card.ts'
import { scaled, total } from './cost.ts'
import type { Finding } from './suspicions.ts'

const MAX_TOLD = 64

const listed = (texts: readonly string[]) => texts.map((text) => `- ${text.replaceAll('\n', '\n  ')}`).join('\n')

const note = (texts: readonly string[]) =>
  `Standing instructions that the user chose in longhaul. Follow them for the rest of this work:\n${listed(texts)}`

const replan = (text: string) =>
  `The user chose this change of process in longhaul. Re-plan the remaining work around it once, say in a line what changes, and go on. Do not redo finished work:\n${listed([text])}`

/** The standing fixes as Claude is told them; empty when there is none. */
export function fixesNote(cards: readonly Card[]): string {
  const texts = standingFixes(cards)
  return texts.length === 0 ? '' : note(texts)
}

/** A new subagent's prompt, with the standing fixes at its end. */
export function briefWithFixes(brief: string, cards: readonly Card[]): string {
  const text = fixesNote(cards)
  return text === '' ? brief : `${brief}\n\n${text}`
}

const listeners = (ledger: Ledger) => [MAIN, ...runningAgents(ledger.loops).map((agent) => agent.id)]

/** Tells the loops that have a card's fix that it no longer holds. */
export function withdraw(card: Card, ledger: Ledger, emit: Emit): void {
  const { decision } = card
  if (decision.kind !== 'fixed') return
  const text = `The user withdrew this ${isProcess(card) ? 'change of process' : 'standing instruction'}:\n${listed([decision.text])}`
  for (const loop of listeners(ledger)) if (decision.told.includes(loop)) emit({ kind: 'tell', loop, text })
}

/** Sends `text` as the card's fix, in place of any earlier one: to every running loop, or as a re-plan to the main one. */
export function sendFix(card: Card, text: string, occasions: number, ledger: Ledger, emit: Emit): Card {
  const isResent = card.decision.kind === 'fixed' && card.decision.text === text
  if (!isResent) withdraw(card, ledger, emit)
  const told = isProcess(card) ? [MAIN] : listeners(ledger)
  for (const loop of told) emit({ kind: 'tell', loop, text: isProcess(card) ? replan(text) : note([text]) })
  const creditPerOccasion = scaled(card.tally.cost, 1 / Math.max(occasions, card.tally.sightings, 1))
  const sinceRequest = ledger.totals.requests
  const fix: Fix = {
    kind: 'fixed',
    text,
    told,
    sent: told.length,
    sinceRequest,
    creditPerOccasion,
    obeyed: 0,
    broken: 0,
  }
  return { ...card, decision: fix }
}

/** Gives an agent that starts or wakes up the fixes that it lacks and that its `brief` does not hold. */
export function briefAgent(cards: readonly Card[], loop: string, brief: string, emit: Emit): readonly Card[] {
  const lacking: string[] = []
  const next = changed(cards, (card) => {
    const fix = standingFix(card)
    if (!fix || fix.told.includes(loop)) return card
    if (!brief.includes(listed([fix.text]))) lacking.push(fix.text)
    const told = [MAIN, ...appended(fix.told.slice(1), [loop], MAX_TOLD)]
    return { ...card, decision: { ...fix, told, sent: fix.sent + 1 } }
  })
  if (lacking.length > 0) emit({ kind: 'tell', loop, text: note(lacking) })
  return next
}

/** Says the standing fixes again to a loop whose context was reset. */
export function repeatFixes(cards: readonly Card[], loop: string, emit: Emit): void {
  const text = fixesNote(cards)
  if (text !== '') emit({ kind: 'tell', loop, text })
}

/** Marks a card's fix obeyed or broken. A reminder follows the 1st, 2nd, 4th, 8th… breach. */
export function judgeFix(card: Card, { kind, call }: Finding, emit: Emit): Card {
  const fix = card.decision
  if (fix.kind !== 'fixed' || call.request.seq <= fix.sinceRequest) return card
  if (kind === 'clean') {
    return { ...card, decision: { ...fix, obeyed: fix.obeyed + 1 }, saved: total(card.saved, fix.creditPerOccasion) }
  }
  const broken = fix.broken + 1
  const text = `That went against a standing instruction that the user chose in longhaul:\n${listed([fix.text])}`
  if (Number.isInteger(Math.log2(broken))) emit({ kind: 'tell', loop: call.loop, text })
  return { ...card, decision: { ...fix, broken } }
}
