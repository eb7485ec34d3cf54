import type { Act } from '../ledger/act.ts'
import type { Call } from '../ledger/call.ts'

/** A call as soon as it has finished: a fact must not wait for its request's cost. */
export type Row = Omit<Call, 'request'>

export type Shell = Extract<Act, { kind: 'shell' }>
