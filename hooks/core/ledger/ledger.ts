import { appended } from '../bounded.ts'
import type { Event } from '../event.ts'
import { charsOf } from '../fields.ts'
import { resolvePath } from '../paths.ts'
import { clip, tokensOf } from '../text.ts'
import { actOf } from './act.ts'
import { type Call, outcomeOf, type Request } from './call.ts'
import { type Curve, NO_CURVE, withPoint } from './curve.ts'
import { type CallEvent, MAIN, type ReplyEvent } from './event.ts'
import { type Loop, type Loops, loopOf, NO_LOOPS, withLoop } from './loop.ts'
import { type Task, tasksAfter, withoutTask } from './tasks.ts'
import { ranMsOf } from './timing.ts'
import { NO_TOTALS, type Totals, withCall, withReply } from './totals.ts'
import { contextOf, usdOf } from './usage.ts'

export type Ledger = {
  root: string
  instructions: string
  /** 0 until the host has said. */
  windowTokens: number
  /** What every request carries before any work. */
  overhead: { memoryTokens: number; mcpTokens: number }
  /** The newest rows, oldest first. A request's calls enter together, once its cost and all their results are known. */
  calls: readonly Call[]
  /** The rows that entered last: a new list each time that some do. */
  entered: readonly Call[]
  loops: Loops
  tasks: readonly Task[]
  outsideChanges: number
  totals: Totals
  curve: Curve
}

export const EMPTY_LEDGER: Ledger = {
  root: '',
  instructions: '',
  windowTokens: 0,
  overhead: { memoryTokens: 0, mcpTokens: 0 },
  calls: [],
  entered: [],
  loops: NO_LOOPS,
  tasks: [],
  outsideChanges: 0,
  totals: NO_TOTALS,
  curve: NO_CURVE,
}

const MAX_CALLS = 300
const MAX_PROMPT_CHARS = 20_000
const MAX_INSTRUCTION_CHARS = 100_000
const MAX_OUTPUT_CHARS = 120_000

const put = (ledger: Ledger, loop: Loop): Ledger => ({ ...ledger, loops: withLoop(ledger.loops, loop) })

/** Enters the rows of the loop's pending request, complete or not. */
function settle(ledger: Ledger, given: Loop): Ledger {
  const [{ pending }, loop] = [given, { ...given, pending: undefined }]
  if (!pending?.rows.length) return put(ledger, loop)
  const { seq, rows, replied } = pending
  const request = replied ?? { seq, callCount: rows.length, textChars: 0, model: loop.model, usd: 0, ms: 0 }
  const entered = rows.map((row) => ({ request, ...row }))
  return { ...put(ledger, loop), entered, calls: appended(ledger.calls, entered, MAX_CALLS) }
}

function settleIfWhole(ledger: Ledger, loop: Loop): Ledger {
  const { replied, rows = [] } = loop.pending ?? {}
  return replied && rows.length >= replied.callCount ? settle(ledger, loop) : put(ledger, loop)
}

function afterCall(ledger: Ledger, event: CallEvent & { atMs: number }): Ledger {
  const loop = loopOf(ledger.loops, event.loop)
  const act = actOf({ ...event, cwd: resolvePath(ledger.root, event.cwd) })
  const outcome = outcomeOf(event, act)
  const ranMs = outcome === 'skipped' ? 0 : ranMsOf(event, act, ledger.calls, ledger.loops)
  const row = {
    id: event.id,
    loop: loop.id,
    tool: event.tool,
    input: event.input,
    output: clip(event.output, MAX_OUTPUT_CHARS),
    act,
    outcome,
    atMs: event.atMs,
    workedMs: Math.max(0, Math.min(ranMs, event.atMs - loop.busyUntilMs)),
    inputTokens: tokensOf(charsOf(event.input)),
    outputTokens: tokensOf(event.output.length),
    turn: loop.turn,
    epoch: loop.epoch,
    outsideChanges: ledger.outsideChanges,
  }
  const next = { ...ledger, totals: withCall(ledger.totals, row), tasks: tasksAfter(ledger.tasks, event, act) }
  const pending = { seq: ledger.totals.requests, ...loop.pending, rows: [...(loop.pending?.rows ?? []), row] }
  const workedMs = loop.workedMs + row.workedMs
  return (loop.pending ? settleIfWhole : settle)(next, {
    ...loop,
    busyUntilMs: event.atMs,
    workedMs,
    calls: loop.calls + 1,
    pending,
  })
}

function afterReply(ledger: Ledger, reply: ReplyEvent & { atMs: number }): Ledger {
  const loop = loopOf(ledger.loops, reply.loop)
  const { seq = ledger.totals.requests, rows = [] } = loop.pending ?? {}
  const { model, callCount, text, usage } = reply
  const replied: Request = { seq, callCount, textChars: text.length, model, usd: usdOf(usage, model), ms: reply.tookMs }
  const contextTokens = contextOf(usage) || loop.contextTokens
  const totals = withReply(ledger.totals, reply, loop.contextTokens, tokensOf(text.length))
  const curve = loop.id === MAIN ? withPoint(ledger.curve, contextTokens) : ledger.curve
  const [workedMs, pending] = [loop.workedMs + reply.tookMs, { seq, rows, replied }]
  const [usd, repliedAtMs] = [loop.usd + replied.usd, reply.atMs]
  return settleIfWhole(
    { ...ledger, totals, curve },
    { ...loop, model, contextTokens, workedMs, usd, repliedAtMs, pending },
  )
}

const countOne = (ledger: Ledger, total: 'turns' | 'requests' | 'agents' | 'compactions'): Ledger => ({
  ...ledger,
  totals: { ...ledger.totals, [total]: ledger.totals[total] + 1 },
})

/** The loop, running; an agent is counted the first time that it is. */
function begin(ledger: Ledger, id: string): [Ledger, Loop] {
  const loop = loopOf(ledger.loops, id)
  if (id === MAIN || loop.status !== 'new') return [ledger, { ...loop, status: 'running' }]
  return [countOne(ledger, 'agents'), { ...loop, status: 'running', firstRequest: ledger.totals.requests }]
}

export function reduceLedger(ledger: Ledger, event: Event): Ledger {
  switch (event.kind) {
    case 'opened':
      return { ...ledger, root: resolvePath('', event.root) }
    case 'measured': {
      const { windowTokens, memoryTokens, mcpTokens } = event
      return { ...ledger, windowTokens, overhead: { memoryTokens, mcpTokens } }
    }
    case 'instructed':
      return { ...ledger, instructions: clip(event.text, MAX_INSTRUCTION_CHARS) }
    case 'prompt': {
      const [begun, loop] = begin(ledger, event.loop)
      const asked = clip(event.text, MAX_PROMPT_CHARS)
      return put(loop.id === MAIN ? countOne(begun, 'turns') : begun, { ...loop, asked, turn: loop.turn + 1 })
    }
    case 'request': {
      const [begun, loop] = begin(ledger, event.loop)
      const next = countOne(settle(begun, loop), 'requests')
      return put(next, { ...loop, pending: { seq: next.totals.requests, rows: [] } })
    }
    case 'reply':
      return afterReply(ledger, event)
    case 'call':
      return afterCall(ledger, event)
    case 'turn-ended':
      return settle(ledger, { ...loopOf(ledger.loops, event.loop), status: event.end })
    case 'compacted':
    case 'trimmed': {
      const loop = loopOf(ledger.loops, event.loop)
      const next = put(ledger, { ...loop, epoch: loop.epoch + 1, contextTokens: 0 })
      if (event.kind === 'trimmed' || loop.id !== MAIN) return next
      return {
        ...countOne(next, 'compactions'),
        curve: { ...ledger.curve, pendingReset: event.byRecord ? 'handover' : 'compaction' },
      }
    }
    case 'tree-changed':
      return { ...ledger, outsideChanges: ledger.outsideChanges + 1 }
    case 'task-ended':
      return { ...ledger, tasks: withoutTask(ledger.tasks, event.taskId) }
    case 'reset':
      return { ...ledger, calls: [], totals: NO_TOTALS, curve: NO_CURVE }
    default:
      return ledger
  }
}
