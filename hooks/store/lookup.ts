import type { Place, SessionRecord } from '../core/record/record.ts'
import { code } from '../core/text.ts'
import type { Ports } from './ports.ts'
import type { Opened, Scope } from './store.ts'

const MIN_PREFIX_CHARS = 4
const MAX_SHOWN_MATCHES = 5

/** The id that `given` is, even of a damaged record, or else uniquely begins: first in this project, then anywhere. */
export async function resolveId(ports: Ports, place: Place, given: string): Promise<string> {
  if ((await ports.store.copies(given)).length > 0) return given
  const scopes: Scope[] = given.length < MIN_PREFIX_CHARS ? [] : [{ kind: 'project', place }, { kind: 'all' }]
  for (const scope of scopes) {
    const ids = await ports.store.idsBeginning(scope, given.normalize())
    const shown = ids.slice(0, MAX_SHOWN_MATCHES).map((id) => code(id))
    if (ids.length > 1) throw new Error(`${ids.length} ids begin with ${code(given)}, such as ${shown.join(', ')}.`)
    if (ids[0] !== undefined) return ids[0]
  }
  const hint = scopes.length === 0 ? ` The start of an id needs ${MIN_PREFIX_CHARS} characters.` : ''
  throw new Error(`No record has the id ${code(given)}.${hint}`)
}

/** The worktree's latest record, other than `exceptId`'s. */
export async function latestRecord({ store }: Ports, place: Place, exceptId?: string): Promise<Opened> {
  const { records, problems } = await store.list({ kind: 'worktree', place }, exceptId === undefined ? 1 : 2)
  return { record: records.find(({ id }) => id !== exceptId), problems }
}

/** The record that `given` names, or with none the latest. Rejects with the reason when there is no such record. */
export async function findRecord(
  ports: Ports,
  place: Place,
  given: string | undefined,
  exceptId?: string,
): Promise<Opened & { record: SessionRecord }> {
  const { record, problems } =
    given === undefined
      ? await latestRecord(ports, place, exceptId)
      : await ports.store.open(await ports.store.copies(await resolveId(ports, place, given)))
  if (record) return { record, problems }
  throw problems[0] ?? new Error('No earlier record was saved in this worktree.')
}
