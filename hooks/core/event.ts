import type { HabitEvent } from './habits/habits.ts'
import type { SessionEvent } from './ledger/event.ts'
import type { PaneEvent } from './pane.ts'

/** Everything that can change the State. */
export type Happening = SessionEvent | HabitEvent | PaneEvent | { kind: 'reset' }

export type Event = Happening & { atMs: number }
