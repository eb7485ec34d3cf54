import { MINUTE_MS } from '../core/amounts.ts'
import type { Card, Fix } from '../core/habits/card.ts'
import { type Cost, FREE, scaled } from '../core/habits/cost.ts'
import type { Point } from '../core/ledger/curve.ts'
import { MAIN } from '../core/ledger/event.ts'
import { INITIAL, type State } from '../core/state.ts'

const cost = (minutes: number, tokens: number, usd: number): Cost => ({ ms: minutes * MINUTE_MS, tokens, usd })

/** The first of `labels` is the rightful call. */
function card(words: Pick<Card, 'number' | 'habit' | 'title' | 'fix'>, labels: readonly string[], each: Cost): Card {
  const sightings = labels.length - 1
  const evidence = labels.map((label, index) => ({
    id: `sample-${index}`,
    label,
    atMs: 0,
    isInAgent: false,
    cost: index === 0 ? FREE : each,
  }))
  const tally = { sightings, cost: scaled(each, sightings), heldTokens: 0, evidence }
  return { ...words, tally, decision: { kind: 'open' }, saved: FREE }
}

function obeyed(open: Card, times: number): Card {
  const creditPerOccasion = scaled(open.tally.cost, 1 / open.tally.sightings)
  const counts = { sent: 3, sinceRequest: 0, obeyed: times, broken: 0 }
  const decision: Fix = { kind: 'fixed', text: open.fix, told: [MAIN], creditPerOccasion, ...counts }
  return { ...open, decision, saved: scaled(creditPerOccasion, times) }
}

const POLL = {
  number: 1,
  habit: 'poll',
  title: 'Claude keeps asking whether CI has finished',
  fix: 'Wait once, with `gh run watch`.',
}
const FULL_SUITE = {
  number: 2,
  habit: 'full-suite',
  title: 'Claude keeps running the whole suite after one-file edits',
  fix: 'After a small edit run only its tests, as in `npm test -- cart`. Run the whole suite once, before you commit.',
}
const REREAD = {
  number: 3,
  habit: 'reread',
  title: 'Claude keeps re-reading `src/schema.ts`',
  fix: 'Use the copy that is already in your context.',
}

const BOUGHT = {
  time: 'Mostly writing the new cart, and waiting on the whole suite.',
  context: 'Mostly the schema and the checkout code, which the change needed.',
}

const climb = (requests: number, from: number, to: number): Point[] =>
  Array.from({ length: requests }, (_, index) => ({
    tokens: from + ((to - from) * (index + 1)) / requests,
    requests: 1,
  }))

/** A made-up session for `/saver demo`. */
export function sampleState(): State {
  const { ledger, habits } = INITIAL
  const points = [...climb(70, 18_000, 166_000), { tokens: 34_000, requests: 1, reset: 'compaction' } as const]
  const cards = [
    obeyed(card(POLL, Array(5).fill('gh run view'), cost(0.25, 900, 0.06)), 4),
    card(FULL_SUITE, Array(6).fill('npm test'), cost(2.4, 3_600, 0.16)),
    card(REREAD, Array(4).fill('Read src/schema.ts'), cost(0.1, 4_700, 0.12)),
  ]
  const totals = {
    ...ledger.totals,
    compactions: 1,
    usd: 9.4,
    ms: {
      ...ledger.totals.ms,
      model: 21 * MINUTE_MS,
      checks: 17 * MINUTE_MS,
      commands: 4 * MINUTE_MS,
      reads: 9_000,
      edits: 6_000,
    },
    tokens: { ...ledger.totals.tokens, model: 22_000, checks: 31_000, commands: 19_000, reads: 118_000, edits: 46_000 },
    cold: { requests: 1, tokens: 121_000, usd: 0.7 },
  }
  return {
    ...INITIAL,
    habits: { ...habits, cards },
    judges: { ...INITIAL.judges, bought: BOUGHT },
    spend: { 'habit judge': { count: 3, usd: 0.04 }, 'process judge': { count: 1, usd: 0.02 } },
    ledger: {
      ...ledger,
      totals,
      windowTokens: 200_000,
      overhead: { memoryTokens: 3_100, mcpTokens: 8_400 },
      loops: { ...ledger.loops, main: { ...ledger.loops.main, contextTokens: 124_000 } },
      curve: { points: [...points, ...climb(47, 34_000, 124_000)], requestsPerPoint: 1 },
    },
  }
}
