import { counted, inTime } from '../../core/amounts.ts'
import { causeOf, code } from '../../core/text.ts'
import { z } from '../../libs.ts'
import type { Ports } from '../ports.ts'
import { settingsFile } from '../settings-file.ts'
import { StoreError } from '../stored.ts'
import { exchange, type Tally } from './exchange.ts'
import { refusalOf } from './remote.ts'

/** `failures` counts the syncs that have failed since the last that did not, in any session. */
const Status = z.object({
  format: z.literal(1),
  syncedAtMs: z.optional(z.number()),
  failures: z.number(),
  isSaid: z.optional(z.boolean()),
})
type Status = z.infer<typeof Status>

/** `line` is the state of the sync. `isNews` is true once in a run of failures, when it has proved to last. */
export type Outcome = Tally & { kind: 'synced' | 'failed'; line: string; isNews: boolean }

export const SYNC_IS_OFF = 'Sync is off. Name a git remote in /config, or with `longhaul config set sync_remote URL`.'

const STATUS_FILE = 'sync/status.json'
const NEVER: Status = { format: 1, failures: 0 }
const LASTING_FAILURES = 3
const MAX_ROUNDS = 6
/** How git says that another session got there first. */
const LOST_RACE =
  /stale info|cannot lock|could not lock|unable to (?:update|create)|failed to update ref|File exists|already exists|incorrect old value/i

/** Resolves to the cause of a failure. */
async function failureOf(ports: Ports, remote: string, tally: Tally, round = 1): Promise<string | undefined> {
  try {
    await exchange(ports, remote, tally)
    return undefined
  } catch (error) {
    const cause = causeOf(error)
    return round < MAX_ROUNDS && LOST_RACE.test(cause) ? failureOf(ports, remote, tally, round + 1) : cause
  }
}

function doneText({ sent, received, forgotten, problems }: Tally): string {
  const counts = Object.entries({ sent, received: received.length, forgotten, skipped: problems.length })
  const done = counts.flatMap(([verb, count]) => (count > 0 ? [`${counted(count, 'record')} ${verb}`] : []))
  return `${done.join(', ') || 'nothing new'}.${problems[0] ? ` ${problems[0].message}` : ''}`
}

/** Exchanges records with `remote` now. A failure is an outcome, and loses nothing. */
export async function sync(ports: Ports, remote: string): Promise<Outcome> {
  const tally: Tally = { sent: 0, received: [], forgotten: 0, problems: [] }
  const refusal = refusalOf(remote)
  const cause = refusal ?? (await failureOf(ports, remote, tally))
  const file = settingsFile<Status>(ports.disk, ports.storeDir, STATUS_FILE, Status, NEVER)
  const before = await file.read().catch(async (error) => {
    if (!(error instanceof StoreError && error.fault === 'damaged')) throw error
    return ports.disk.remove(file.path).then(() => NEVER)
  })
  if (cause === undefined) {
    await file.update(() => ({ ...NEVER, syncedAtMs: Date.now() }))
    return { ...tally, kind: 'synced', line: `Synced with ${code(remote)}: ${doneText(tally)}`, isNews: false }
  }
  const isLasting = refusal !== undefined || before.failures + 1 >= LASTING_FAILURES
  await file.update((status) => ({ ...status, failures: status.failures + 1, isSaid: status.isSaid || isLasting }))
  const last = before.syncedAtMs
    ? `last synced ${inTime(Math.max(0, Date.now() - before.syncedAtMs))} ago`
    : 'never synced'
  const line = refusal ?? `Sync with ${code(remote)} failed (${last}; records are safe here). ${cause}`
  return { ...tally, kind: 'failed', line, isNews: isLasting && !before.isSaid }
}
