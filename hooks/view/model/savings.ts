import { total } from '../../core/habits/cost.ts'
import { spentByErrand, spentUsd } from '../../core/spend.ts'
import type { State } from '../../core/state.ts'
import { type Line, prose, span } from '../line.ts'
import { estimated, measuresOf } from './costs.ts'

/** What obeyed fixes saved, less all that longhaul spent; empty until one was obeyed. */
export function savingsOf({ habits, spend }: State): Line {
  const [saved, ownUsd] = [total(...habits.cards.map((card) => card.saved)), spentUsd(spend)]
  const [measures, netUsd] = [measuresOf(saved), saved.usd - ownUsd]
  if (measures.length === 0 && saved.usd === 0) return []
  const money = netUsd === 0 ? [] : [`${estimated(netUsd)}${ownUsd > 0 ? ' net' : ''}`]
  return [span(`saved ${[...measures, ...money].join(', ')}`, netUsd < 0 ? 'warning' : 'good')]
}

const labelled = (label: string, text: string): readonly Line[] =>
  text === '' ? [] : [[span(`${label}: `), ...prose(text, 'faint')]]

/** A judge's word on what the time and the context bought, and what longhaul itself cost. */
export function ownNotesOf({ judges: { bought }, spend }: State): readonly Line[] {
  const parts = spentByErrand(spend).map(({ errand, usd }) => `${errand} ${estimated(usd)}`)
  return [
    ...labelled('Time', bought.time),
    ...labelled('Context', bought.context),
    ...labelled(`longhaul itself, ${estimated(spentUsd(spend))}`, parts.join(', ')),
  ]
}
