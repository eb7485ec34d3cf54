import type { EngineInterface, SessionLoadResult } from 'claude-code'
import { hasFacts, type Restore } from '../core/carry/carry.ts'
import type { Event } from '../core/event.ts'
import { MAIN } from '../core/ledger/event.ts'
import { resolvePath } from '../core/paths.ts'
import type { SessionRecord } from '../core/record/record.ts'
import { INITIAL, type State } from '../core/state.ts'
import { step } from '../core/step.ts'
import { formAfterClear } from '../core/successor.ts'
import { causeOf } from '../core/text.ts'
import { placeOf } from '../store/place.ts'
import { readTranscript } from '../transcript/read.ts'
import { hostDisk } from './disk.ts'
import { within } from './patience.ts'
import { currentRecord, keep } from './records.ts'
import { answer, dispatch, fault, machineOf, type Session } from './session.ts'

const replayed = (state: State, event: Event) => step(state, event).state

/** The conversation's own record, as an event at the time that it was saved. */
function resumed(record: SessionRecord): Event & Restore {
  return { kind: 'restored', form: record.isUntold ? 'whole' : 'own', record, atMs: record.savedAtMs }
}

/**
 * Replays what happened before longhaul was there, and then the live events since, repeating no effect.
 * The stored record takes over at the time that it was saved, since it holds what no transcript does.
 */
async function adopt($: EngineInterface, session: Session, since: readonly Event[], record?: SessionRecord) {
  const startedAtMs = Date.now()
  let state = { ...INITIAL, settings: session.state.settings }
  let waiting = record && resumed(record)
  await readTranscript(hostDisk($), session.whereabouts?.transcript ?? '', (event) => {
    if (event.atMs >= startedAtMs) return
    if (waiting && event.atMs > waiting.atMs) [state, waiting] = [replayed(state, waiting), undefined]
    state = replayed(state, event)
  })
  if (session.adoption?.since === since)
    session.state = since.reduce(replayed, waiting ? replayed(state, waiting) : state)
}

async function ownRecord($: EngineInterface, session: Session, id: string): Promise<SessionRecord | undefined> {
  try {
    return await machineOf(session).store.load(id)
  } catch (error) {
    $.ui.log(`This session's record is rebuilt from its transcript. ${causeOf(error)}`)
    return undefined
  }
}

async function resume($: EngineInterface, session: Session, id: string, hasTranscript: boolean): Promise<void> {
  const since: Event[] = []
  const loading = ownRecord($, session, id)
  const done = loading
    .then(async (record) => {
      if (record && session.id === id) session.state = replayed(session.state, resumed(record))
      if (hasTranscript) await adopt($, session, since, record)
    })
    .catch((error) => fault($, session, 'reading the transcript', error))
    .finally(() => {
      if (session.adoption?.since === since) session.adoption = undefined
      $.ui.invalidate('ui.render')
    })
  session.adoption = { since, done }
  if (!(await loading) && !hasTranscript) await offerLatest($, session, id)
}

async function offerLatest($: EngineInterface, session: Session, id: string): Promise<void> {
  const place = await session.whereabouts?.place
  const [record] = place ? (await machineOf(session).store.list({ kind: 'worktree', place }, 1)).records : []
  if (record && hasFacts(record)) await answer($, session, id, { kind: 'restored', form: 'notice', record })
}

/** Follows the host to the conversation that it is in now: `/clear` and `/resume` change it with no `session.start`. */
export async function follow($: EngineInterface, session: Session): Promise<void> {
  const [id, root, info] = await Promise.all([$.session.id(), $.session.root(), $.session.info()])
  const transcript = info.transcriptPath && resolvePath('', info.transcriptPath)
  const isMoved = resolvePath('', root) !== session.state.ledger.root
  if (id === session.id && !isMoved) return
  const hasTranscript = id !== session.id && transcript !== '' && (await $.fs.exists(transcript))
  session.whereabouts = { transcript, place: placeOf(async (args, call) => machineOf(session).git(args, call), root) }
  if (id === session.id) return dispatch($, session, { kind: 'opened', root })
  const { cleared: record, state } = session
  Object.assign(session, { id, cleared: undefined, adoption: undefined })
  if (record) {
    await Promise.all([
      dispatch($, session, { kind: 'cleared' }),
      dispatch($, session, { kind: 'restored', form: formAfterClear(state), record }),
    ])
  } else {
    session.state = { ...INITIAL, settings: state.settings }
    session.arrival = resume($, session, id, hasTranscript).catch((error) =>
      fault($, session, 'looking for a record', error),
    )
  }
  await dispatch($, session, { kind: 'opened', root })
  session.background.put({ id, effect: { kind: 'survey', place: 'break' } })
}

/** Saves the conversation that is ending. One that is still being adopted has nothing that its transcript lacks. */
export async function leave($: EngineInterface, session: Session, isCleared: boolean): Promise<void> {
  await within($, 500, session.adoption?.done)
  if (session.adoption) return
  const record = await currentRecord($, session)
  if (isCleared) session.cleared = record
  await keep(session, record).catch((error) => fault($, session, 'saving the record', error))
}

/** Lets the user clear, resume, branch or rewind, and follows them there. */
export async function switchTo(
  $: EngineInterface,
  session: Session,
  load: () => Promise<SessionLoadResult>,
): Promise<SessionLoadResult> {
  const [before, turns] = [session.id, await $.session.turns()]
  const loaded = await load()
  if (loaded.id === before) {
    await dispatch($, session, { kind: 'trimmed', loop: MAIN })
    await dispatch($, session, { kind: 'rewound', prompts: turns - (await $.session.turns()) })
  }
  await follow($, session)
  return loaded
}
