import type { Args, EngineInterface, ToolCallInput, ToolCallResult, TurnStepResult } from 'claude-code'
import { fieldsOf, stringOf } from '../core/fields.ts'
import { type CallEvent, MAIN, type ReplyEvent } from '../core/ledger/event.ts'
import { usageOf } from '../core/ledger/usage.ts'
import { dispatch, type Session } from './session.ts'

/** Hooking these at `tool.call` would stop the host from moving them to the background. */
export const WEB_TOOLS = /^Web(?:Fetch|Search)$/
export const OTHER_TOOLS = /^(?!Web(?:Fetch|Search)$)/

/** Run times by call id, from `tool.run`, which starts after any permission prompt and ends inside `tool.call`. */
const ranMsById = new Map<string, number>()

export async function timeRun<Result>(e: ToolCallInput, run: () => Promise<Result>): Promise<Result> {
  const startedAtMs = Date.now()
  const result = await run()
  ranMsById.set(e.tool_use_id, Date.now() - startedAtMs)
  return result
}

/** Lets a call run, enters it in the ledger, and hands back the host's own result object. */
export async function watchCall<Result extends ToolCallResult>(
  $: EngineInterface,
  session: Session,
  e: ToolCallInput,
  run: () => Promise<Result>,
): Promise<Result> {
  const { tool, tool_use_id: id, agentId, ...input } = e
  const startedAtMs = Date.now()
  const [cwd, ran] = await Promise.all(['command' in input ? $.session.cwd().catch(() => '') : '', run()])
  const ranMs = ranMsById.get(id)
  ranMsById.delete(id)
  await dispatch($, session, {
    kind: 'call',
    loop: agentId ?? MAIN,
    id,
    tool,
    input,
    output: ran.deny ?? ran.text ?? stringOf(ran.result),
    result: fieldsOf(ran.result),
    isError: ran.isError === true || ran.deny !== undefined,
    cwd,
    elapsedMs: Date.now() - startedAtMs,
    ranMs,
  })
  return ran
}

export function webCallOf(e: Args<'classic.PostToolUse'> | Args<'classic.PostToolUseFailure'>): CallEvent {
  const result = fieldsOf('tool_response' in e ? e.tool_response : undefined)
  return {
    kind: 'call',
    loop: e.agent_id ?? MAIN,
    id: e.tool_use_id,
    tool: e.tool_name,
    input: fieldsOf(e.tool_input),
    output: 'error' in e ? e.error : stringOf(result.result) || JSON.stringify(result.results ?? ''),
    result,
    isError: 'error' in e,
    cwd: e.cwd,
    elapsedMs: e.duration_ms ?? 0,
    ranMs: e.duration_ms,
  }
}

export function replyOf(
  loop: string,
  { usage, answer, toolUses }: TurnStepResult,
  tookMs: number,
): ReplyEvent | undefined {
  if (usage === null) return undefined
  return {
    kind: 'reply',
    loop,
    model: usage.model,
    usage: usageOf(usage),
    text: answer,
    callCount: toolUses.length,
    tookMs,
  }
}
