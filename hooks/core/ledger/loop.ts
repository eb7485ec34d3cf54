import { renewed } from '../bounded.ts'
import type { Call, Request } from './call.ts'
import { MAIN, type TurnEnd } from './event.ts'

/** A request whose reply or calls are still to come in. */
export type Pending = { seq: number; rows: readonly Omit<Call, 'request'>[]; replied?: Request }

/** One conversation with the model: the main one, or a subagent's. */
export type Loop = {
  id: string
  status: 'new' | 'running' | TurnEnd
  /** Its latest prompt. */
  asked: string
  turn: number
  epoch: number
  model: string
  /** The size of its latest request; 0 while its context is fresh. */
  contextTokens: number
  /** When its latest call finished. */
  busyUntilMs: number
  /** Its requests' and calls' time. */
  workedMs: number
  calls: number
  usd: number
  /** How many requests the session had made when it began. */
  firstRequest: number
  repliedAtMs: number
  pending?: Pending
}

const MAX_AGENTS = 64

export type Loops = { main: Loop; agents: readonly Loop[] }

const newLoop = (id: string): Loop => ({
  id,
  status: 'new',
  asked: '',
  turn: 0,
  epoch: 0,
  model: '',
  contextTokens: 0,
  busyUntilMs: 0,
  workedMs: 0,
  calls: 0,
  usd: 0,
  firstRequest: 0,
  repliedAtMs: 0,
  pending: undefined,
})

export const NO_LOOPS: Loops = { main: newLoop(MAIN), agents: [] }

export const loopOf = ({ main, agents }: Loops, id: string): Loop =>
  id === MAIN ? main : (agents.findLast((agent) => agent.id === id) ?? newLoop(id))

export const withLoop = (loops: Loops, loop: Loop): Loops =>
  loop.id === MAIN
    ? { ...loops, main: loop }
    : { ...loops, agents: renewed(loops.agents, loop, (agent) => agent.id === loop.id, MAX_AGENTS) }

export const runningAgents = ({ agents }: Loops) => agents.filter((agent) => agent.status === 'running')
