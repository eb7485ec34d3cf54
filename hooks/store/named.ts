import type { SessionRecord } from '../core/record/record.ts'
import { hygieneFileOf } from '../core/record/render/markdown.ts'
import { checkId, defaultIdOf } from '../core/saves/names.ts'
import { afterSave, type Save } from '../core/saves/saved.ts'
import { causeOf, code } from '../core/text.ts'
import { HYGIENE_FILE, type ProjectFiles, writePlainFile } from './project-file.ts'
import type { Store } from './store.ts'

const MAX_NAMESAKES = 100

/** `report` says what was done. With a `failure`, the record is saved and hygiene.md is not. */
export type Outcome = { record: SessionRecord; report: string; failure?: string }

type Slot = { id: string; isTaken: boolean }

async function chosenSlot(store: Store, { place, sessions }: SessionRecord, id: string): Promise<Slot> {
  checkId(id)
  const there = await store.load(id)
  if (there?.isNamed === false || sessions.some((session) => session.id === id))
    throw new Error(`${code(id)} is a session's own record. Choose another id.`)
  if (there && there.place.project !== place.project)
    throw new Error(`${code(id)} is a record of another project, ${code(there.place.dir)}. Choose another id.`)
  return { id, isTaken: there !== undefined }
}

/** A default id replaces only the same task, saved in the same worktree in the same year. */
async function defaultSlot(store: Store, { place, saved, savedAtMs }: SessionRecord): Promise<Slot> {
  const stem = defaultIdOf(saved.task ?? '', savedAtMs)
  for (let number = 1; number <= MAX_NAMESAKES; number++) {
    const id = number === 1 ? stem : `${stem}-${number}`
    const there = await store.load(id)
    if (!there) return { id, isTaken: false }
    const isSameYear = new Date(there.savedAtMs).getFullYear() === new Date(savedAtMs).getFullYear()
    if (there.isNamed && there.saved.task === saved.task && there.place.worktree === place.worktree && isSameYear)
      return { id, isTaken: true }
  }
  throw new Error(`${MAX_NAMESAKES} records are named like ${code(stem)}. Give an id with -i.`)
}

/** Saves `base` under a name, with what the user gave. Rejects, having changed nothing, when any of it is refused. */
export async function saveNamed(store: Store, files: ProjectFiles, base: SessionRecord, save: Save): Promise<Outcome> {
  const named = { ...base, isNamed: true, saved: afterSave(base.saved, save), isUntold: undefined, held: undefined }
  const { id, isTaken } = await (save.id === undefined ? defaultSlot(store, named) : chosenSlot(store, named, save.id))
  const record = await store.save({ ...named, id })
  const report = `Saved ${id}${isTaken ? ', in place of the earlier record of that name' : ''}.`
  if (!save.hasMarkdown) return { record, report }
  const page = hygieneFileOf(record, { atMs: record.savedAtMs })
  return writePlainFile(files, `${record.place.dir}/${HYGIENE_FILE}`, page).then(
    () => ({ record, report: `${report} Wrote ${HYGIENE_FILE}.` }),
    (error) => ({ record, report, failure: `${HYGIENE_FILE} was not written: ${causeOf(error)}` }),
  )
}
