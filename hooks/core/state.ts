import { type Habits, NO_HABITS } from './habits/habits.ts'
import { EMPTY_LEDGER, type Ledger } from './ledger/ledger.ts'
import { LIST, type Pane } from './pane.ts'

/** One conversation, in slices. A slice's reducer returns the same object when nothing changed. */
export type State = { ledger: Ledger; habits: Habits; pane: Pane }

export const INITIAL: State = { ledger: EMPTY_LEDGER, habits: NO_HABITS, pane: LIST }
