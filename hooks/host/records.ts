import type { EngineInterface } from 'claude-code'
import { hasFacts } from '../core/carry/carry.ts'
import { recordOf } from '../core/carry/snapshot.ts'
import { tellingOf } from '../core/carry/telling.ts'
import type { Now, SessionRecord } from '../core/record/record.ts'
import { hygieneFileOf } from '../core/record/render/markdown.ts'
import { gitOf } from '../store/checkout.ts'
import { HYGIENE_FILE } from '../store/project-file.ts'
import { within } from './patience.ts'
import { kindOfFile } from './project-file.ts'
import { dispatch, machineOf, type Session, whereaboutsOf } from './session.ts'

/** How long git may hold up a hook or an exit. After that, its last answer stands. */
const GIT_PATIENCE_MS = 600
const ARRIVAL_PATIENCE_MS = 2_000

/** The checkout as it is now. */
export async function nowOf(
  $: EngineInterface,
  session: Session,
): Promise<Required<Pick<Now, 'atMs' | 'place'>> & Now> {
  const whereabouts = whereaboutsOf(session)
  const place = await whereabouts.place
  const looking = gitOf(machineOf(session).git, place.dir).then((git) => {
    Object.assign(whereabouts, { git, hasLooked: true })
  })
  await within($, GIT_PATIENCE_MS, looking)
  return { atMs: Date.now(), place, git: whereabouts.git }
}

/** The record as it stands. */
export async function currentRecord($: EngineInterface, session: Session): Promise<SessionRecord> {
  await session.adoption?.done
  const { id, state, whereabouts } = session
  const atMs = Date.now()
  return recordOf(state, { ...(await nowOf($, session)), id, transcript: whereabouts?.transcript ?? '', atMs })
}

/** Saves take turns, and one that was overtaken on its way is dropped, so that an older state never lands last. */
let latest: { done: Promise<unknown>; record?: SessionRecord } = { done: Promise.resolve() }

/** Saves a session's record, but makes no empty one: that would hide the one before it from the next start. */
export async function keep(session: Session, record: SessionRecord): Promise<void> {
  const isEmpty = !hasFacts(record) && record.saved.pins.length + record.cards.length === 0 && !record.held
  const before = latest.record?.id === record.id ? latest.record : undefined
  if (before ? before.savedAtMs > record.savedAtMs : isEmpty) return
  const saving = latest.done.then(() => machineOf(session).store.save(record))
  latest = { done: Promise.allSettled([saving]), record }
  await saving
}

/** Saves the record as it stands, and refreshes hygiene.md where the user has one. */
export async function saveRecord($: EngineInterface, session: Session): Promise<void> {
  const record = await currentRecord($, session)
  await keep(session, record)
  const path = `${record.place.dir}/${HYGIENE_FILE}`
  if (hasFacts(record) && (await kindOfFile($, path)) === 'file')
    await $.fs.write(path, hygieneFileOf(record, { atMs: Date.now() }))
}

/** Tells Claude what it is owed of an earlier record, ahead of the prompt that is about to start a turn. */
export async function tellOwed($: EngineInterface, session: Session): Promise<void> {
  if (session.arrival) await within($, ARRIVAL_PATIENCE_MS, session.arrival)
  session.arrival = undefined
  const { owed } = session.state.carry
  if (!owed) return
  const seen = owed.form === 'notice' || owed.form === 'none' ? undefined : await nowOf($, session)
  // A git that is merely slow must not read as a checkout that is gone.
  const now = seen && session.whereabouts?.hasLooked ? seen : { atMs: Date.now() }
  await dispatch($, session, { kind: 'owed-told', text: tellingOf(owed, session.state.habits.cards, now) })
}
