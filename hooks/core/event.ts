import type { CarryEvent } from './carry/carry.ts'
import type { HabitEvent } from './habits/habits.ts'
import type { HandoverEvent } from './handover/phase.ts'
import type { JudgeEvent } from './judges/judges.ts'
import type { SessionEvent } from './ledger/event.ts'
import type { PaneEvent } from './pane.ts'
import type { RuleEvent } from './rules/rules.ts'
import type { SpendEvent } from './spend.ts'

/** Everything that can change the State. `reset` is `/saver reset`; `cleared` is the host's, and begins a conversation. */
export type Happening =
  | SessionEvent
  | HabitEvent
  | PaneEvent
  | CarryEvent
  | HandoverEvent
  | JudgeEvent
  | RuleEvent
  | SpendEvent
  | { kind: 'reset' }
  | { kind: 'cleared' }

export type Event = Happening & { atMs: number }
