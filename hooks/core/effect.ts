import type { CarryEffect } from './carry/carry.ts'
import type { HandoverEffect } from './handover/phase.ts'
import type { JudgeEffect } from './judges/judges.ts'
import type { RuleEffect } from './rules/rules.ts'

/** What `step` asks of the outside world. A result comes back as an Event. */
export type Effect =
  /** Puts `text` at the tail of the loop's next request. */
  | { kind: 'tell'; loop: string; text: string }
  /** A line for the user, which the model never reads. */
  | { kind: 'say'; text: string }
  | CarryEffect
  | HandoverEffect
  | JudgeEffect
  | RuleEffect

export type Emit = (effect: Effect) => void
