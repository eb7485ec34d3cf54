import type { Args, EngineInterface, PromptSubmitInput, PromptSubmitResult, TurnStartInput } from 'claude-code'
import { asOneMessage } from '../core/handover/held.ts'
import { isHolding } from '../core/handover/standing.ts'
import { MAIN } from '../core/ledger/event.ts'
import { endedTasksIn } from '../core/ledger/tasks.ts'
import { causeOf } from '../core/text.ts'
import { follow } from './conversation.ts'
import { tellOwed } from './records.ts'
import { dispatch, type Session } from './session.ts'

const HUMAN_ORIGINS = ['composer', 'bridge', 'sdk']
/** The host expands `@path` only in what the user sends themselves. */
const MENTION = /(?:^|\s)@\S/
const BOX_POLLS = 20
const BOX_POLL_MS = 10

/** The host puts a dropped prompt back into the box, where a second Enter would send it twice. */
export async function takeFromBox($: EngineInterface, text: string): Promise<void> {
  for (let poll = 0; poll < BOX_POLLS; poll++) {
    await $.clock.sleep(BOX_POLL_MS)
    const box = await $.prompt.read()
    if (box.text.startsWith(text)) return void (await $.prompt.fill({ text: box.text.slice(text.length).trimStart() }))
  }
}

/** The prompt to pass on, or the reason that it is held until the handover is over. */
async function admit(
  $: EngineInterface,
  session: Session,
  e: PromptSubmitInput,
): Promise<PromptSubmitInput | { drop: string }> {
  await follow($, session)
  for (const taskId of endedTasksIn(e.text)) await dispatch($, session, { kind: 'task-ended', taskId })
  if (!HUMAN_ORIGINS.includes(e.origin.kind)) return tellOwed($, session).then(() => e)
  const isPlain = !e.command && !e.attachments?.length && !MENTION.test(e.text)
  if (isPlain && e.origin.kind === 'composer' && isHolding(session.state, Date.now())) {
    await dispatch($, session, { kind: 'held', text: e.text })
    return { drop: 'longhaul is handing over, and sends your message in a moment.' }
  }
  await tellOwed($, session)
  const { texts, sending } = session.state.handover.held
  if (sending > 0) return { drop: 'longhaul is just sending your earlier message. Send this one again.' }
  // The host lets no text be put in front of a command.
  const waiting = e.command ? [] : texts
  if (waiting.length > 0) await dispatch($, session, { kind: 'held-joined' })
  const text = asOneMessage([...waiting.filter((each) => each !== e.text), e.text])
  await dispatch($, session, { kind: 'prompt', loop: MAIN, text })
  return { ...e, text }
}

/** Lets a prompt in, unless it must wait. One that a later hook blocks leaves the record again. */
export async function submit(
  $: EngineInterface,
  session: Session,
  e: PromptSubmitInput,
  enter: (prompt: PromptSubmitInput) => Promise<PromptSubmitResult>,
): Promise<PromptSubmitResult> {
  const wasRunning = session.state.ledger.loops.main.status === 'running'
  const prompt = await admit($, session, e)
  if ('drop' in prompt) return prompt
  const result = await enter(prompt)
  if (result.drop === undefined || !HUMAN_ORIGINS.includes(e.origin.kind)) return result
  // Both in one go, so that no save falls between them.
  await Promise.all([
    wasRunning || dispatch($, session, { kind: 'turn-ended', loop: MAIN, end: 'aborted' }),
    dispatch($, session, { kind: 'taken-back', text: prompt.text }),
  ])
  return result
}

/** Submits held messages as the user's own. longhaul's own hooks do not hear this prompt. */
export async function sendHeld($: EngineInterface, session: Session, text: string): Promise<void> {
  try {
    await tellOwed($, session)
    const { drop } = await $.prompt.submit({ text, asUser: true })
    if (drop !== undefined) throw new Error(drop)
    await dispatch($, session, { kind: 'held-sent' })
  } catch (error) {
    await dispatch($, session, { kind: 'held-unsent' })
    $.ui.log(`Your message is kept, but could not be sent (${causeOf(error)}). /sweet-spot redeliver tries again.`)
  }
}

export async function startTurn(
  $: EngineInterface,
  session: Session,
  { agentId, text }: TurnStartInput,
): Promise<void> {
  if (agentId !== undefined) return dispatch($, session, { kind: 'prompt', loop: agentId, text })
  const { texts, sending } = session.state.handover.held
  if (sending > 0 && text === asOneMessage(texts.slice(0, sending)))
    await dispatch($, session, { kind: 'prompt', loop: MAIN, text })
}

/** The host's own list of what runs on settles what the ledger could only infer. */
export async function noteStop($: EngineInterface, session: Session, e: Args<'classic.Stop'>): Promise<void> {
  const { background_tasks: running, session_crons: crons = [] } = e
  const known = [...session.state.ledger.tasks, ...session.state.carry.facts.running].map(({ id }) => id)
  for (const taskId of new Set(known)) {
    if (running?.every(({ id }) => id !== taskId)) await dispatch($, session, { kind: 'task-ended', taskId })
  }
  const timers = crons.some(({ recurring }) => !recurring) ? 'once' : crons.length > 0 ? 'recurring' : 'none'
  await dispatch($, session, { kind: 'timers-listed', timers })
}

/** Typing stops a countdown. A lone digit may be the band's key, which is pressed only a moment later. */
export async function noteEdit(
  $: EngineInterface,
  session: Session,
  { text, inputText }: Args<'prompt.edit'>,
): Promise<void> {
  const { kind } = session.state.handover.phase
  if ((kind === 'countdown' || kind === 'preparing') && !/^\d?$/.test(text + inputText))
    await dispatch($, session, { kind: 'typed' })
}
