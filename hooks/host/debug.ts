import { counted, inDollars, inTime, inTokens } from '../core/amounts.ts'
import { charsOf } from '../core/fields.ts'
import type { Card } from '../core/habits/card.ts'
import { type Cost, total } from '../core/habits/cost.ts'
import { leftUsdOf } from '../core/judges/budget.ts'
import type { Outcome } from '../core/judges/report.ts'
import { labelOf } from '../core/ledger/call.ts'
import { MAIN } from '../core/ledger/event.ts'
import { spentByErrand, spentUsd } from '../core/spend.ts'
import type { State } from '../core/state.ts'
import { tokensOf } from '../core/text.ts'
import type { Session } from './session.ts'

const SHOWN_CALLS = 10

/** Finer than the pane's, since a judge's run costs about a cent. */
const inMills = (usd: number) => `${usd < 0 ? '-' : ''}$${Math.abs(usd).toFixed(3)}`

const inCost = ({ ms, tokens, usd }: Cost) => `${inTime(ms)}, ${inTokens(tokens)} tokens, ${inDollars(usd)}`

function cardLine({ number, habit, title, tally, decision, saved }: Card): string {
  const outcome =
    decision.kind === 'fixed'
      ? `fixed, sent ×${decision.sent}, obeyed ${decision.obeyed}, broken ${decision.broken}, saved ${inCost(saved)}`
      : decision.kind
  return `${number} ${habit}: ${title} (${tally.sightings}×, ${inCost(tally.cost)}); ${outcome}`
}

const section = (title: string, lines: readonly string[]) =>
  lines.length === 0 ? [] : [`${title}:`, ...lines.map((line) => `  ${line}`)]

function outcomeLines({ judge, trigger, verdict }: Outcome): readonly string[] {
  if (verdict.kind === 'failed') return [`${judge} (${trigger}): failed, ${verdict.cause}`]
  const drops = verdict.drops.map((drop) => `  dropped ${drop}`)
  return [`${judge} (${trigger}): ${counted(verdict.cards.length, 'card')}`, ...drops]
}

function judgeLines({ settings, judges: { account, runs, outcomes, neededUsd }, ledger }: State): readonly string[] {
  const area = settings.judges
  if (area.kind !== 'on') return [area.kind === 'off' ? 'off' : `off: ${area.reason}`]
  const { model, budgetPercent } = area.settings
  const left = inMills(leftUsdOf(account, ledger.totals.usd, budgetPercent))
  const backoffMs = account.notBeforeMs - Date.now()
  return [
    `${model}; ${left} left of a ${budgetPercent}% budget; opening run ${account.opening}`,
    ...outcomes.flatMap(outcomeLines),
    ...runs.map(({ judge, trigger }) => `${judge} (${trigger}): running`),
    ...Object.entries(neededUsd).flatMap(([judge, usd]) => (usd ? [`${judge}: waits for ${inMills(usd)}`] : [])),
    ...(backoffMs > 0 ? [`backing off for ${inTime(backoffMs)}`] : []),
  ]
}

function ownCostLines({ spend, habits }: State): readonly string[] {
  const saved = total(...habits.cards.map((card) => card.saved))
  return [
    ...spentByErrand(spend).map(({ errand, count, usd }) => `${errand}: ${count}×, ${inMills(usd)}`),
    `in all ${inMills(spentUsd(spend))}; fixes saved ${inCost(saved)}; net ${inMills(saved.usd - spentUsd(spend))}`,
  ]
}

function recordLine({ handover, carry: { facts, notes, saved } }: State): string {
  const size = inTokens(tokensOf(charsOf([facts, notes, saved])))
  return `Handover: ${handover.phase.kind}; the record holds about ${size} tokens, ${notes ? 'with' : 'without'} notes`
}

/** The reply to `/saver debug`. */
export function debugText({ id, state, faults }: Session): string {
  const { ledger, habits } = state
  const { totals, calls, tasks, root, loops, windowTokens } = ledger
  const counts = (['turn', 'request', 'call', 'agent', 'compaction'] as const).map((noun) =>
    counted(totals[`${noun}s`], noun),
  )
  const callLines = calls.slice(-SHOWN_CALLS).map((call) => {
    const cost = `${inTime(call.workedMs)}, ${inTokens(call.inputTokens + call.outputTokens)} tokens`
    return `${call.loop === MAIN ? '' : 'agent: '}${labelOf(call, root)} (${call.outcome}, ${cost})`
  })
  return [
    `Session ${id}`,
    `Ledger: ${counts.join(', ')}; context ${inTokens(loops.main.contextTokens)} of ${inTokens(windowTokens)}`,
    recordLine(state),
    ...section(
      'Cost at list prices',
      totals.models.map(({ model, usd }) => `${model}: ${inDollars(usd)}`),
    ),
    ...section('Latest calls', callLines),
    ...section(
      'Running',
      tasks.map(({ kind, label }) => `${kind}: ${label}`),
    ),
    ...section('Cards', habits.cards.map(cardLine)),
    ...section('Judges', judgeLines(state)),
    ...section("longhaul's own cost", ownCostLines(state)),
    ...section('Faults', faults),
  ].join('\n')
}
