import type { State } from '../state.ts'
import { inForce, type Standing } from './learned.ts'
import { habitOf, type Lesson, type Verdict } from './lesson.ts'
import { subjectOf } from './patterns.ts'

type Slices = Pick<State, 'habits' | 'rules'>

/** Broken takes a card or the same stumble. Held takes an occasion, and no waste at all. */
function outcomeOf({ subject }: Standing, { habits, rules }: Slices): Verdict['outcome'] | undefined {
  const card = habits.cards.find(({ habit }) => habit === subject)
  const hasRecurred = card?.tally.evidence.some(({ atMs }) => atMs >= rules.startMs)
  if (hasRecurred || rules.slips.some((slip) => subjectOf(slip) === subject)) return 'broken'
  const { occasions, list } = habits.suspicions
  const hadOccasion = Object.hasOwn(occasions, subject) || rules.followed.includes(subject)
  return hadOccasion && !list.some(({ habit }) => habit === subject) ? 'held' : undefined
}

/** What the session has taught so far. A permission asks nothing of Claude, and so gets no verdict. */
export function lessonOf(state: Slices): Lesson {
  const { startMs, slips, learned, tried } = state.rules
  const verdicts = inForce(learned)
    .filter(({ atMs }) => atMs < startMs)
    .flatMap((rule) => {
      const outcome = outcomeOf(rule, state)
      return outcome ? [{ subject: rule.subject, writtenAtMs: rule.atMs, outcome }] : []
    })
  const stumbles = slips.map(({ wrong, right, callId, cost }) => ({ wrong, right, callId, cost }))
  return { startMs, habits: state.habits.cards.map(habitOf), stumbles, verdicts, tried: [...tried.rules] }
}
