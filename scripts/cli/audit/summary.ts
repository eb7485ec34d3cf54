import type { Cost } from '../../../hooks/core/habits/cost.ts'
import { savingOf } from '../../../hooks/core/handover/what-if.ts'
import { sumOf } from '../../../hooks/core/ledger/totals.ts'
import type { Project } from './projects.ts'
import type { Replay } from './replay.ts'

const roundedUsd = (usd: number) => Number(usd.toFixed(6))

const rounded = ({ ms, tokens, usd }: Cost): Cost => ({
  ms: Math.round(ms),
  tokens: Math.round(tokens),
  usd: roundedUsd(usd),
})

/** A session's entry in `longhaul audit --json`. */
export function summaryOf({ path, sessionId, damaged, whatIf, state: { ledger, habits } }: Replay) {
  const { turns, requests, calls, agents, compactions, usd, ms, tokens } = ledger.totals
  const cost = rounded({ ms: sumOf(ms), tokens: sumOf(tokens), usd })
  const { aloneUsd, savedUsd } = savingOf(whatIf)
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
    handovers: whatIf.handovers,
    simulated: { windowTokens: whatIf.windowTokens, inputUsd: roundedUsd(aloneUsd), savedUsd: roundedUsd(savedUsd) },
  }
}

/** A project's entry in `longhaul audit --json`. */
export function projectSummaryOf({ project, sessions, patterns, rules }: Project) {
  const entries = patterns.map((pattern) => ({
    pattern,
    facts: { sessions: pattern.sessions, cost: rounded(pattern.cost) },
  }))
  return {
    project,
    sessions,
    habits: entries.flatMap(({ pattern, facts }) =>
      pattern.kind === 'habit' ? [{ habit: pattern.subject, sightings: pattern.sightings, ...facts }] : [],
    ),
    stumbles: entries.flatMap(({ pattern, facts }) =>
      pattern.kind === 'stumble' ? [{ wrong: pattern.wrong, right: pattern.right ?? null, ...facts }] : [],
    ),
    rules: rules.map(({ subject, text }) => ({ subject, text })),
  }
}

export type Summary = ReturnType<typeof summaryOf>
