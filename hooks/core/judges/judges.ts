import type { Emit } from '../effect.ts'
import type { Event } from '../event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { State } from '../state.ts'

export type Judges = object
export type JudgeEvent = never
export type JudgeEffect = { kind: 'judge' }

export const NO_JUDGES: Judges = {}

/** `before` is the State ahead of `event`, and `ledger` the ledger after it. */
export function reduceJudges(before: State, _event: Event, _ledger: Ledger, _emit: Emit): Judges {
  return before.judges
}
