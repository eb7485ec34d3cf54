import type { Effect } from './effect.ts'
import type { Event } from './event.ts'
import { reduceHabits } from './habits/habits.ts'
import { reduceLedger } from './ledger/ledger.ts'
import { reducePane } from './pane.ts'
import type { State } from './state.ts'

/** The next State, and what should be done about it. Pure: time and every outside answer arrive in events. */
export function step(state: State, event: Event): { state: State; effects: readonly Effect[] } {
  const effects: Effect[] = []
  const emit = (effect: Effect) => void effects.push(effect)
  const ledger = reduceLedger(state.ledger, event)
  const habits = reduceHabits(state.habits, event, state.ledger, ledger, emit)
  return { state: { ledger, habits, pane: reducePane(state.pane, event) }, effects }
}
