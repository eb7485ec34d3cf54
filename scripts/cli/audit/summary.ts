import type { Cost } from '../../../hooks/core/habits/cost.ts'
import { sumOf } from '../../../hooks/core/ledger/totals.ts'
import type { Replay } from './replay.ts'

const rounded = ({ ms, tokens, usd }: Cost): Cost => ({
  ms: Math.round(ms),
  tokens: Math.round(tokens),
  usd: Number(usd.toFixed(6)),
})

/** A session's entry in `longhaul audit --json`. */
export function summaryOf({ path, sessionId, damaged, state: { ledger, habits } }: Replay) {
  const { turns, requests, calls, agents, compactions, usd, ms, tokens } = ledger.totals
  const cost = rounded({ ms: sumOf(ms), tokens: sumOf(tokens), usd })
  return {
    path,
    sessionId,
    damagedLines: damaged,
    totals: { turns, requests, calls, agents, compactions, ...cost },
    findings: habits.cards.map(({ habit, title, fix, tally }) => ({
      habit,
      title,
      fix,
      sightings: tally.sightings,
      cost: rounded(tally.cost),
      calls: tally.evidence.map(({ id }) => id),
    })),
  }
}

export type Summary = ReturnType<typeof summaryOf>
