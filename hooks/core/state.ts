import { type Carry, NO_CARRY } from './carry/carry.ts'
import { type Habits, NO_HABITS } from './habits/habits.ts'
import { type Handover, NO_HANDOVER } from './handover/phase.ts'
import { type Judges, NO_JUDGES } from './judges/judges.ts'
import { EMPTY_LEDGER, type Ledger } from './ledger/ledger.ts'
import { LIST, type Pane } from './pane.ts'
import { NO_RULES, type Rules } from './rules/rules.ts'
import { type Settings, settingsOf } from './settings.ts'
import type { Spend } from './spend.ts'

/** One conversation, in slices. A slice's reducer returns the same object when nothing changed. */
export type State = {
  settings: Settings
  ledger: Ledger
  habits: Habits
  carry: Carry
  handover: Handover
  judges: Judges
  rules: Rules
  spend: Spend
  pane: Pane
}

export const INITIAL: State = {
  settings: settingsOf({}),
  ledger: EMPTY_LEDGER,
  habits: NO_HABITS,
  carry: NO_CARRY,
  handover: NO_HANDOVER,
  judges: NO_JUDGES,
  rules: NO_RULES,
  spend: {},
  pane: LIST,
}
