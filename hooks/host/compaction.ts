import type { EngineInterface, SessionCompactInput, SessionCompactResult, SessionMessage } from 'claude-code'
import { besideSummary } from '../core/carry/telling.ts'
import { charsOf } from '../core/fields.ts'
import { isRecordTheAnswer } from '../core/handover/standing.ts'
import { MAIN } from '../core/ledger/event.ts'
import { handoffOf } from '../core/record/render/context.ts'
import { messageUsd } from '../core/spend.ts'
import { currentRecord, keep } from './records.ts'
import { dispatch, fault, type Session } from './session.ts'

const KEPT = { chars: 24_000, messages: 12 }

const noteOf = (text: string): SessionMessage => ({ role: 'user', text, toolUses: [] })

const sizeOf = ({ text, toolUses, toolResults = [] }: SessionMessage) =>
  charsOf([text, toolUses.map((use) => use.input), toolResults.map((result) => result.text)])

/** The end of the conversation in whole exchanges: as many as fit, and the last whatever its size, as Claude has yet to read it. */
function lastExchanges(messages: readonly SessionMessage[]): readonly SessionMessage[] {
  const unmatched = new Set<string>()
  let [start, chars] = [messages.length, 0]
  for (let index = messages.length - 1; index > 0; index--) {
    const [message, previous] = [messages[index], messages[index - 1]]
    if (!message) break
    chars += sizeOf(message)
    if (start < messages.length && (chars > KEPT.chars || messages.length - index > KEPT.messages)) break
    for (const result of message.toolResults ?? []) unmatched.add(result.tool_use_id)
    for (const use of message.toolUses) unmatched.delete(use.tool_use_id)
    const isWhole = unmatched.size === 0 && !(message.role === 'assistant' && previous?.role === 'assistant')
    if (isWhole) start = index
  }
  return messages.slice(start)
}

async function noteCompaction($: EngineInterface, session: Session, text: string, byRecord: boolean): Promise<void> {
  await dispatch($, session, {
    kind: 'spent',
    errand: 'messages',
    usd: messageUsd(text, session.state.ledger.loops.main.model),
  })
  await dispatch($, session, { kind: 'compacted', loop: MAIN, byRecord })
}

/** Answers a compaction with the record where it can, and otherwise puts the facts beside Claude Code's summary. */
export async function compact(
  $: EngineInterface,
  session: Session,
  e: SessionCompactInput,
  summarise: () => Promise<SessionCompactResult>,
): Promise<SessionCompactResult> {
  const isOurs = e.agentId === undefined && isRecordTheAnswer(session.state, e.instructions ?? '')
  if (e.trigger === 'precompute') return isOurs ? { skip: "longhaul's record is ready" } : summarise()
  if (e.agentId !== undefined) {
    const result = await summarise()
    if (result.skip === undefined) await dispatch($, session, { kind: 'compacted', loop: e.agentId })
    return result
  }
  const record = await currentRecord($, session)
  const isStored = await keep(session, record).then(
    () => true,
    (error) => void fault($, session, 'saving the record', error),
  )
  const now = { atMs: Date.now() }
  if (isOurs && isStored) {
    const text = handoffOf(record, now)
    await noteCompaction($, session, text, true)
    return { messages: [noteOf(text), ...lastExchanges(e.messages)] }
  }
  const result = await summarise()
  if (result.skip !== undefined) return result
  const text = besideSummary(record, now)
  await noteCompaction($, session, text, false)
  return { ...result, messages: result.messages.toSpliced(1, 0, noteOf(text)) }
}
