import { counted } from '../amounts.ts'
import type { Judge } from '../habits/card.ts'
import type { Trigger } from './triggers.ts'
import type { Verdict } from './verdict.ts'

export type Outcome = { judge: Judge; trigger: Trigger; verdict: Verdict }

/** The lines that the user is told at the end of `/saver check`. */
export function checkReport(outcomes: readonly Outcome[]): readonly string[] {
  const answers = outcomes.flatMap(({ verdict }) => (verdict.kind === 'answered' ? [verdict] : []))
  const cards = answers.flatMap((answer) => answer.cards)
  const drops = answers.flatMap((answer) => answer.drops).length
  const found = cards.length === 0 ? 'nothing new' : counted(cards.length, 'new card')
  const dropped = drops === 0 ? '' : ` ${counted(drops, 'finding')} dropped; /saver debug says why.`
  return [
    ...(answers.length > 0 ? [`The check found ${found}.${dropped}`] : []),
    ...cards.map(({ number, title, fix }) => `${number}. ${title} → ${fix}`),
    ...outcomes.flatMap(({ judge, verdict }) =>
      verdict.kind === 'failed' ? [`The ${judge} gave no answer: ${verdict.cause}.`] : [],
    ),
  ]
}
