import { reduceCarry } from './carry/carry.ts'
import type { Effect, Emit } from './effect.ts'
import type { Event } from './event.ts'
import { reduceHabits } from './habits/habits.ts'
import { reduceHandover } from './handover/handover.ts'
import { reduceJudges } from './judges/judges.ts'
import { reduceLedger } from './ledger/ledger.ts'
import { reducePane } from './pane.ts'
import { reduceRules } from './rules/rules.ts'
import { reduceSpend } from './spend.ts'
import type { State } from './state.ts'
import { successorOf } from './successor.ts'

/** The next State, and what should be done about it. Pure: time and every outside answer arrive in events. */
export function step(before: State, event: Event): { state: State; effects: readonly Effect[] } {
  const effects: Effect[] = []
  const emit: Emit = (effect) => void effects.push(effect)
  if (event.kind === 'cleared') return { state: successorOf(before), effects }
  const ledger = reduceLedger(before.ledger, event)
  const habits = reduceHabits(before, event, ledger, emit)
  const state: State = {
    settings: before.settings,
    ledger,
    habits,
    carry: reduceCarry(before.carry, event, before.ledger, ledger, emit),
    handover: reduceHandover(before, event, ledger, emit),
    judges: reduceJudges(before, event, ledger, emit),
    rules: reduceRules(before, event, { ledger, habits }, emit),
    pane: reducePane(before.pane, event),
    spend: reduceSpend(before.spend, event, effects, ledger.loops.main.model),
  }
  return { state, effects }
}
