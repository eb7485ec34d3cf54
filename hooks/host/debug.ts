import { counted, inDollars, inTime, inTokens } from '../core/amounts.ts'
import type { Card } from '../core/habits/card.ts'
import type { Cost } from '../core/habits/cost.ts'
import { labelOf } from '../core/ledger/call.ts'
import { MAIN } from '../core/ledger/event.ts'
import type { Session } from './session.ts'

const SHOWN_CALLS = 10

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

/** The reply to `/saver debug`. */
export function debugText({ id, state: { ledger, habits }, faults }: Session): string {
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
    ...section('Faults', faults),
  ].join('\n')
}
