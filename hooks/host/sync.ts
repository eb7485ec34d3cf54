import type { EngineInterface } from 'claude-code'
import { counted, MINUTE_MS } from '../core/amounts.ts'
import { code } from '../core/text.ts'
import { remoteOf } from '../store/sync/remote.ts'
import { type Outcome, SYNC_IS_OFF, sync } from '../store/sync/sync.ts'
import { within } from './patience.ts'
import { indexRecords } from './search.ts'
import { fault, machineOf, type Session } from './session.ts'

const FIRST_AFTER_MS = 3_000
/** A save goes out this soon once Claude is idle, since nothing can be sent as a session ends. */
const LOOK_EVERY_MS = 30_000
const SYNC_EVERY_MS = 5 * MINUTE_MS
const COMMAND_PATIENCE_MS = 8_000

let latest: Promise<unknown> = Promise.resolve()

/** Syncs take turns. Undefined when sync is off. */
function syncOnce($: EngineInterface, session: Session): Promise<Outcome | undefined> {
  const run = async () => {
    const [machine, area] = [machineOf(session), session.state.settings.sync]
    const remote =
      area.kind === 'refused' ? undefined : await remoteOf(machine, area.kind === 'on' ? area.settings.remote : '')
    const outcome = remote === undefined ? undefined : await sync(machine, remote)
    if (outcome?.received.length) void indexRecords($, session)
    return outcome
  }
  const turn = latest.then(run, run)
  latest = turn
  return turn
}

/** Names the latest of this project's records that arrived. Claude is told nothing. */
async function offerOf(session: Session, { received }: Outcome): Promise<string> {
  const place = await session.whereabouts?.place
  const here = received.filter((record) => record.place.project === place?.project)
  if (!here[0]) return ''
  return `${counted(here.length, 'record')} of this project came from another machine. The latest loads with ${code(`/saver resume ${here[0].id}`, 200)}.`
}

/** Syncs in the background for as long as the plugin is loaded. */
export async function keepInSync($: EngineInterface, session: Session): Promise<never> {
  let last = { atMs: 0, savedAtMs: 0, hasFailed: false }
  let hasOffered = false
  for (await $.clock.sleep(FIRST_AFTER_MS); ; await $.clock.sleep(LOOK_EVERY_MS)) {
    const { carry, ledger } = session.state
    const hasNews = carry.savedAtMs !== last.savedAtMs && ledger.loops.main.status !== 'running' && !last.hasFailed
    if (!hasNews && Date.now() - last.atMs < SYNC_EVERY_MS) continue
    const outcome = await syncOnce($, session).catch((error) => void fault($, session, 'syncing', error))
    last = { atMs: Date.now(), savedAtMs: carry.savedAtMs, hasFailed: outcome?.kind === 'failed' }
    if (outcome?.isNews) $.ui.log(`${outcome.line} (/saver sync tries again.)`)
    const offer: string = outcome && !hasOffered ? await offerOf(session, outcome) : ''
    if (offer !== '') $.ui.log(offer)
    hasOffered ||= offer !== ''
  }
}

/** Answers `/saver sync`. A slow remote's outcome follows in a line of its own. */
export async function syncNow($: EngineInterface, session: Session): Promise<string> {
  const line = syncOnce($, session).then(async (outcome) =>
    outcome ? `${outcome.line} ${await offerOf(session, outcome)}`.trim() : SYNC_IS_OFF,
  )
  const prompt = await within($, COMMAND_PATIENCE_MS, line)
  if (prompt !== undefined) return prompt
  line.then((text) => $.ui.log(text)).catch((error) => fault($, session, 'syncing', error))
  return 'Still syncing, in the background.'
}
