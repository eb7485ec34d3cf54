import type { Emit } from '../effect.ts'
import type { Event } from '../event.ts'
import type { State } from '../state.ts'

export type Rules = object
export type RuleEvent = never
export type RuleEffect = { kind: 'rule' }

export const NO_RULES: Rules = {}

/** `before` is the State ahead of `event`, and `after` holds the other slices after it. */
export function reduceRules(
  before: State,
  _event: Event,
  _after: Pick<State, 'ledger' | 'habits'>,
  _emit: Emit,
): Rules {
  return before.rules
}
