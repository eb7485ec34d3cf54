import type { EngineInterface } from 'claude-code'
import { isDeferred, type Way } from '../core/handover/phase.ts'
import type { SessionRecord } from '../core/record/record.ts'
import { causeOf } from '../core/text.ts'
import { follow } from './conversation.ts'
import { currentRecord, keep, saveRecord } from './records.ts'
import { dispatch, fault, machineOf, type Session } from './session.ts'
import { survey } from './survey.ts'

/** The least that the host takes. It compacts 33k short of this, which any context worth a handover is past. */
const SMALLEST_COMPACTION_WINDOW = '100000'
/** The host swaps no conversation while the command that asked for it is still running. */
const COMMAND_END_MS = 150
const ANSWER_WITHIN_MESSAGES = 20

/** Saves the record, and rejects unless it can be read back. */
export async function storeForSwap($: EngineInterface, session: Session): Promise<void> {
  const record = await currentRecord($, session)
  await keep(session, record)
  const stored = await machineOf(session).store.load(record.id)
  if (!stored || stored.facts.seq < record.facts.seq) throw new Error('the record could not be read back')
}

/** Saves the fresh session's record. Held messages then leave the old one, where an undo would send them again. */
async function moveHeld($: EngineInterface, session: Session, cleared: SessionRecord | undefined): Promise<void> {
  await saveRecord($, session)
  if (cleared?.held) await keep(session, { ...cleared, held: undefined })
}

async function startFresh($: EngineInterface, session: Session): Promise<void> {
  const rows = await $.session.messages({ last: ANSWER_WITHIN_MESSAGES })
  const last = 'deny' in rows ? undefined : rows.findLast(({ role, text }) => role === 'assistant' && text !== '')
  const { skip } = await $.session.load({ messages: [] })
  if (skip !== undefined) throw new Error(skip)
  const { cleared } = session
  await follow($, session)
  await moveHeld($, session, cleared).catch((error) => fault($, session, 'saving the record', error))
  if (last)
    await $.session.append({
      message: { type: 'system', name: 'longhaul.answer', content: [{ type: 'text', text: last.text }] },
    })
}

/** The mark tells a reloaded plugin that the compaction window is longhaul's doing, and not the user's setting. */
export async function isArmed($: EngineInterface): Promise<boolean> {
  return (await $.env.get('LONGHAUL_ARMED')) !== undefined
}

/** Puts back the host's own compaction window. */
export async function disarm($: EngineInterface): Promise<void> {
  if (!(await isArmed($))) return
  await $.env.set('CLAUDE_CODE_AUTO_COMPACT_WINDOW', undefined)
  await $.env.set('LONGHAUL_ARMED', undefined)
}

async function arm($: EngineInterface): Promise<void> {
  await $.env.set('LONGHAUL_ARMED', '1')
  const { deny } = await $.env.set('CLAUDE_CODE_AUTO_COMPACT_WINDOW', SMALLEST_COMPACTION_WINDOW)
  if (deny !== undefined) throw new Error(deny)
}

/** Replaces the context, or has the host do so ahead of its next request. Rejects when nothing was replaced. */
export async function swap($: EngineInterface, session: Session, way: Way): Promise<void> {
  if (way === 'fresh') return startFresh($, session)
  if (isDeferred(way)) return arm($)
  const before = session.state.ledger.totals.compactions
  const { text } = await $.command.run({ command: 'compact' })
  if (session.state.ledger.totals.compactions === before) throw new Error(text || 'Claude Code did not compact')
}

export const earlierSessionOf = ({ id, state }: Session) => state.carry.sessions.findLast((each) => each.id !== id)?.id

/** Resumes the session before this one, and puts its handover off so that the user can work there. */
export async function goBack($: EngineInterface, session: Session): Promise<void> {
  const id = earlierSessionOf(session)
  if (id === undefined) return
  try {
    await $.clock.sleep(COMMAND_END_MS)
    const { skip } = await $.session.load({ id })
    if (skip !== undefined) throw new Error(skip)
  } catch (error) {
    return $.ui.log(`Could not go back: ${causeOf(error)}. The earlier session is in /resume.`)
  }
  await follow($, session)
  await survey($, session, id, 'break')
  await dispatch($, session, { kind: 'put-off' })
}
