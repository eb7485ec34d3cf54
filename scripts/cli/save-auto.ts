import { resolve } from 'node:path'
import { hasFacts } from '../../hooks/core/carry/carry.ts'
import { recordOf } from '../../hooks/core/carry/snapshot.ts'
import { resolvePath } from '../../hooks/core/paths.ts'
import { hygieneFileOf } from '../../hooks/core/record/render/markdown.ts'
import { INITIAL } from '../../hooks/core/state.ts'
import { step } from '../../hooks/core/step.ts'
import { code } from '../../hooks/core/text.ts'
import { HYGIENE_FILE, hasPlainFile } from '../../hooks/store/project-file.ts'
import { readTranscript } from '../../hooks/transcript/read.ts'
import { causeOf } from './exit.ts'
import { nowIn } from './here.ts'
import { hookInput } from './hook-input.ts'
import { nodePorts } from './machine.ts'
import { projectFiles } from './project-files.ts'

/** Brings the record of the session that runs this hook up to the end of its transcript, and says what was done. */
export async function saveFromHook(hasMarkdown: boolean): Promise<string> {
  const { session_id: id, transcript_path: path, cwd } = (await hookInput()) ?? {}
  if (!id || !path) throw new Error("--auto needs a Claude Code hook's JSON on stdin, with a transcript_path")
  const { store, disk } = nodePorts()
  const [stored, now] = await Promise.all([store.load(id), nowIn(cwd)])
  if (stored?.isNamed) throw new Error(`${code(id)} is a named record, which --auto does not replace`)
  const sinceMs = stored?.savedAtMs ?? Number.NEGATIVE_INFINITY
  let state = stored ? step(INITIAL, { kind: 'restored', form: 'own', record: stored, atMs: sinceMs }).state : INITIAL
  const transcript = resolvePath('', resolve(path))
  await readTranscript(disk, transcript, (event) => {
    if (event.kind === 'opened' || event.atMs > sinceMs) state = step(state, event).state
  }).catch((error) => Promise.reject(new Error(`${path}: ${causeOf(error)}`)))
  if (!hasFacts(state.carry)) return 'Nothing to save yet.'
  const record = await store.save(recordOf(state, { ...now, id, transcript, place: stored?.place ?? now.place }))
  const page = `${record.place.dir}/${HYGIENE_FILE}`
  if (hasMarkdown && (await hasPlainFile(projectFiles, page)))
    await projectFiles.write(page, hygieneFileOf(record, now))
  return `Saved ${code(id)}.`
}
