import type { EngineInterface } from 'claude-code'
import { MINUTE_MS } from '../core/amounts.ts'
import { usageOf, usdOf } from '../core/ledger/usage.ts'
import { type Notes, notesOf, notesPrompt } from '../core/record/notes.ts'
import { answer, fault, machineOf, type Session } from './session.ts'

const OWN_PROMPT = 'sweet-spot/handoff-prompt.md'
const TIMEOUT_MS = 3 * MINUTE_MS

/** Has a fork of the conversation write notes. Undefined when it fails, hangs or answers junk; never rejects. */
export async function askForNotes($: EngineInterface, session: Session, focus?: string): Promise<Notes | undefined> {
  const { id, state } = session
  const asked = { seq: state.carry.facts.seq, atMs: Date.now() }
  const stop = new AbortController()
  const timer = $.clock.after(TIMEOUT_MS, () => stop.abort())
  try {
    const { disk, configDir } = machineOf(session)
    const prompt = notesPrompt({ focus, ownPrompt: await disk.read(`${configDir}/${OWN_PROMPT}`) })
    const reply = await $.model.fork({ prompt }, { signal: stop.signal })
    const usd = 'usage' in reply ? usdOf(usageOf(reply.usage), state.ledger.loops.main.model) : 0
    await answer($, session, id, { kind: 'spent', errand: 'notes', usd })
    const notes = reply.isAnswered ? notesOf(reply.text, asked) : undefined
    if (!notes) fault($, session, 'writing notes', reply.isAnswered ? 'the reply held none' : reply.reason)
    return notes
  } catch (error) {
    fault($, session, 'writing notes', error)
    return undefined
  } finally {
    timer.cancel()
  }
}
