import { MINUTE_MS } from '../amounts.ts'
import { type Card, type Evidence, type Judge, nextNumber } from '../habits/card.ts'
import { FREE, total } from '../habits/cost.ts'
import { DETECTORS } from '../habits/detectors.ts'
import { usdPerToken } from '../ledger/usage.ts'
import { defused } from '../record/quote.ts'
import type { State } from '../state.ts'
import { phrase } from '../text.ts'
import type { Exhibit } from './exhibits.ts'
import { MAX_FINDINGS, Reply } from './prompts.ts'

/** One sentence each on what the time and the context bought; empty where there is none. */
export type Bought = { time: string; context: string }

/** `drops` says of each finding that is no card why not. */
export type Verdict =
  | { kind: 'answered'; cards: readonly Card[]; drops: readonly string[]; bought: Bought }
  | { kind: 'failed'; cause: string }

type Finding = Reply['findings'][number]
type Case = { judge: Judge; exhibits: readonly Exhibit[] }

const MAX_CHARS = { slug: 40, title: 110, fix: 400, sentence: 200 }
const MAX_JUDGED_CARDS = 20
const MAX_READ_FINDINGS = 10
const MIN_OCCURRENCES: Record<Judge, number> = { 'habit judge': 3, 'process judge': 2 }
/** Early in a session anything is a large share of the cost, so a share needs `usd` too. */
const WORTH = { ms: MINUTE_MS, tokens: 8_000, share: 0.02, usd: 0.05 }
const PLAIN_MODEL = 'sonnet'
const FIGURE = /\$\d|\d ?(?:%|[km]? ?tokens\b|(?:second|minute|min|hour)s?\b)/i

const isPremium = ({ model }: Exhibit) => model !== '' && usdPerToken(model) > usdPerToken(PLAIN_MODEL)

/** What each row must be, for the faults that the process judge knows by name. A line of a plan can be any. */
const SHOWS: ReadonlyMap<string, (row: Exhibit) => boolean> = new Map([
  ['premium-model', (row: Exhibit) => row.kind === 'agent' && isPremium(row)],
  ['needless-agent', (row: Exhibit) => row.kind === 'agent'],
  ['suite-per-merge', (row: Exhibit) => row.kind !== 'agent'],
])

const clean = (text: string, maxChars: number) => defused(phrase(text, maxChars))

const slugOf = (text: string) =>
  (
    phrase(text, MAX_CHARS.slug)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join('-')

/** What the fix would have spared of each row. Time that rows spent side by side counts once. */
function evidenceOf(habit: string, rows: readonly Exhibit[]): readonly Evidence[] {
  let busyUntilMs = -Infinity
  return rows
    .toSorted((a, b) => a.evidence.atMs - b.evidence.atMs)
    .map(({ evidence, model }) => {
      const ms = Math.min(evidence.cost.ms, evidence.atMs - busyUntilMs)
      busyUntilMs = evidence.atMs
      const premiumUsd = evidence.cost.usd * (1 - usdPerToken(PLAIN_MODEL) / usdPerToken(model))
      return { ...evidence, cost: habit === 'premium-model' ? { ...FREE, usd: premiumUsd } : { ...evidence.cost, ms } }
    })
}

function citationFault(habit: string, rows: readonly Exhibit[], judge: Judge): string | undefined {
  const occurrences = judge === 'habit judge' ? new Set(rows.map(({ request }) => request)).size : rows.length
  if (occurrences < MIN_OCCURRENCES[judge]) return `it cites fewer than ${MIN_OCCURRENCES[judge]} occurrences`
  const stray = rows.find((row) => row.kind !== 'plan' && SHOWS.get(habit)?.(row) === false)
  return stray && `\`${stray.evidence.label}\` is no case of it`
}

/** Why a card would only say again what is known: by its name, its title, or most of its calls. */
function coverOf({ habit, title, tally }: Card, cards: readonly Card[], claimed: readonly string[]) {
  const isMostly = (isKnown: (row: Evidence) => boolean) =>
    2 * tally.evidence.filter(isKnown).length >= tally.evidence.length
  const known = cards.find(
    (card) =>
      card.habit === habit ||
      card.title === title ||
      isMostly((row) => card.tally.evidence.some(({ id, label }) => id === row.id || label === row.label)),
  )
  if (known) return `${known.decision.kind === 'ignored' ? 'ignored ' : ''}card ${known.number} covers it`
  const isDetected =
    DETECTORS.some((detector) => detector.habit === habit) || isMostly(({ id }) => claimed.includes(id))
  return isDetected ? 'a detector covers it' : undefined
}

/** The card for a finding, or why there is none. */
function cardOf(finding: Finding, { judge, exhibits }: Case, cards: readonly Card[], state: State): Card | string {
  const [habit, title, fix] = [
    slugOf(finding.slug),
    clean(finding.title, MAX_CHARS.title),
    clean(finding.fix, MAX_CHARS.fix),
  ]
  if (habit === '' || title === '' || fix === '') return 'it lacks a name, a title or a fix'
  if (FIGURE.test(title)) return 'its title states a cost'
  const unknown = finding.rows.find((row) => exhibits[row - 1] === undefined)
  if (unknown !== undefined) return `it cites row ${unknown}, which the digest does not have`
  const rows = exhibits.filter((_, index) => finding.rows.includes(index + 1))
  const fault = citationFault(habit, rows, judge)
  if (fault) return fault

  const done = rows.filter(({ kind }) => kind !== 'plan')
  const evidence = evidenceOf(habit, rows)
  const cost = total(...evidence.map((row) => row.cost))
  const tally = { sightings: done.length, cost, heldTokens: 0, evidence }
  const number = nextNumber(cards)
  const card: Card = { number, habit, source: judge, title, fix, tally, decision: { kind: 'open' }, saved: FREE }
  const cover = coverOf(card, cards, state.habits.suspicions.claimed)
  if (cover) return cover
  const isCostly =
    cost.ms >= WORTH.ms ||
    cost.tokens >= WORTH.tokens ||
    cost.usd > Math.max(WORTH.usd, WORTH.share * state.ledger.totals.usd)
  if (done.length === rows.length && !isCostly) return 'its calls cost too little'
  return cards.filter(({ source }) => source).length < MAX_JUDGED_CARDS ? card : 'there are too many cards'
}

function replyIn(text: string): Reply | undefined {
  try {
    // Where the provider applies no schema, a model may fence its JSON.
    return Reply.safeParse(JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1))).data
  } catch {
    return undefined
  }
}

const sentenceOf = (text: string) => (FIGURE.test(text) ? '' : clean(text, MAX_CHARS.sentence))

/** Checks a judge's reply against the rows that it was shown, and against the cards as they are now. */
export function verdictOf(text: string, asked: Case, state: State): Verdict {
  const reply = replyIn(text)
  if (!reply) return { kind: 'failed', cause: 'the reply was not the JSON asked for' }
  const [cards, drops]: [Card[], string[]] = [[], []]
  for (const finding of reply.findings.slice(0, MAX_READ_FINDINGS)) {
    const card =
      cards.length < MAX_FINDINGS
        ? cardOf(finding, asked, [...state.habits.cards, ...cards], state)
        : `a run gives at most ${MAX_FINDINGS} cards`
    if (typeof card === 'string') drops.push(`${slugOf(finding.slug) || 'a finding'}: ${card}`)
    else cards.push(card)
  }
  return {
    kind: 'answered',
    cards,
    drops,
    bought: { time: sentenceOf(reply.time), context: sentenceOf(reply.context) },
  }
}
