import { counted, inDollars, inTime, inTokens } from '../amounts.ts'
import { stringOf } from '../fields.ts'
import type { Evidence } from '../habits/card.ts'
import { callCost, FREE } from '../habits/cost.ts'
import { type Call, labelOf } from '../ledger/call.ts'
import { MAIN } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Loop } from '../ledger/loop.ts'
import { clip, excerpt, phrase } from '../text.ts'
import { isStartedBy } from './workflow.ts'

/** A row of a digest, which a finding may cite. `text` is all that the judge sees of it. */
export type Exhibit = {
  kind: 'call' | 'check' | 'agent' | 'plan'
  text: string
  evidence: Evidence
  /** The request that made the call or started the agent, and the model that did the work. */
  request: number
  model: string
}

/** How the id of a plan's line begins, among the ids of calls. */
export const PLAN_ID = 'plan: '

const LABEL_CHARS = 130
const ERROR_CHARS = 70
const BRIEF_CHARS = 200
const SHOWN_AGENT_CALLS = 2
const PLAN = { chars: 20_000, lineChars: 150, headLines: 12, tailLines: 20 }

export function callExhibit(call: Call, ledger: Ledger): Exhibit {
  const { id, act, atMs, outcome, workedMs, request } = call
  const [label, cost] = [labelOf(call, ledger.root), callCost(call, ledger)]
  const facts = [
    outcome === 'failed' && `failed ${phrase(call.output, ERROR_CHARS)}`.trim(),
    workedMs >= 2_000 && inTime(workedMs),
    cost.tokens >= 500 && `${inTokens(cost.tokens)} tokens`,
  ].filter(Boolean)
  const isCheck = act.kind === 'shell' && act.steps.some(({ role }) => role === 'check')
  return {
    kind: isCheck ? 'check' : 'call',
    text: clip(label, LABEL_CHARS) + (facts.length > 0 ? ` [${facts.join(', ')}]` : ''),
    evidence: { id, label, atMs, isInAgent: call.loop !== MAIN, cost },
    request: request.seq,
    model: request.model,
  }
}

/** An agent whose own requests are not known, as in a transcript that lacks its file. */
function unseenAgentExhibit(call: Call, ledger: Ledger): Exhibit {
  const exhibit = callExhibit(call, ledger)
  const model = phrase(stringOf(call.input.model), 40)
  const brief = phrase(stringOf(call.input.prompt), BRIEF_CHARS)
  return { ...exhibit, kind: 'agent', model, text: `${exhibit.text}${model && ` on ${model}`}; brief: ${brief}` }
}

function agentExhibit(loop: Loop, call: Call | undefined, ledger: Ledger): Exhibit {
  const { model, calls, usd, workedMs } = loop
  const label = call ? labelOf(call, ledger.root) : phrase(`Agent ${loop.asked}`, LABEL_CHARS)
  const own = calls <= SHOWN_AGENT_CALLS ? ledger.calls.filter((each) => each.loop === loop.id) : []
  const ran = own.map((each) => clip(labelOf(each, ledger.root), ERROR_CHARS)).join('; ')
  const facts = [loop.status === 'running' && 'running', counted(calls, 'call'), inTime(workedMs), inDollars(usd)]
  const cost = { ms: workedMs, tokens: call ? call.inputTokens + call.outputTokens : 0, usd }
  return {
    kind: 'agent',
    text: `${call ? label : 'Agent'} on ${model} [${facts.filter(Boolean).join(', ')}]; brief: ${phrase(loop.asked, BRIEF_CHARS)}${ran && `; ran: ${ran}`}`,
    evidence: { id: call?.id ?? loop.id, label, atMs: loop.repliedAtMs, isInAgent: false, cost },
    request: loop.firstRequest,
    model,
  }
}

const withTurn = (row: Exhibit, { turn }: Call): Exhibit => ({ ...row, text: `turn ${turn}: ${row.text}` })

/** The landmarks and the agents, in the order that they began. An agent and the call that started it are one row. */
export function timelineOf(landmarks: readonly Call[], ledger: Ledger): readonly Exhibit[] {
  const unmatched = new Set(ledger.loops.agents.filter(({ model }) => model !== ''))
  const rows = landmarks.map((call) => {
    if (call.act.kind !== 'agent') return withTurn(callExhibit(call, ledger), call)
    const [loop] = [...unmatched]
      .filter((each) => each.firstRequest >= call.request.seq && isStartedBy(each, call))
      .sort((a, b) => a.firstRequest - b.firstRequest)
    if (!loop) return unseenAgentExhibit(call, ledger)
    unmatched.delete(loop)
    return agentExhibit(loop, call, ledger)
  })
  const others = [...unmatched].map((loop) => agentExhibit(loop, undefined, ledger))
  return [...rows, ...others].sort((a, b) => a.request - b.request)
}

/** The lines of a plan or a workflow's script, less its code blocks. Of a long one, both ends. */
export function planExhibits(plan: string, atMs: number): readonly Exhibit[] {
  const lines = excerpt(plan, PLAN.chars)
    .split(/^ {0,8}```.*$/m)
    .flatMap((part, index) => (index % 2 === 0 ? part.split('\n') : []))
    .filter((line) => /\p{L}/u.test(line))
  return lines
    .filter((_, index) => index < PLAN.headLines || index >= lines.length - PLAN.tailLines)
    .map((line) => {
      const text = phrase(line, PLAN.lineChars)
      const evidence = { id: PLAN_ID + text, label: text, atMs, isInAgent: false, cost: FREE }
      return { kind: 'plan', text, evidence, request: 0, model: '' }
    })
}
