import { hasFacts } from '../../hooks/core/carry/carry.ts'
import { recordOf } from '../../hooks/core/carry/snapshot.ts'
import { hygieneFileOf } from '../../hooks/core/record/render/markdown.ts'
import { code } from '../../hooks/core/text.ts'
import { HYGIENE_FILE, hasPlainFile } from '../../hooks/store/project-file.ts'
import { nowIn } from './here.ts'
import { hookInput } from './hook-input.ts'
import { nodePorts } from './machine.ts'
import { projectFiles } from './project-files.ts'
import { recorded } from './recorded.ts'

/** Brings the record of the session that runs this hook up to the end of its transcript, and says what was done. */
export async function saveFromHook(hasMarkdown: boolean): Promise<string> {
  const { session_id: id, transcript_path: path, cwd } = (await hookInput()) ?? {}
  if (!id || !path) throw new Error("--auto needs a Claude Code hook's JSON on stdin, with a transcript_path")
  const { store } = nodePorts()
  const [stored, now] = await Promise.all([store.load(id), nowIn(cwd)])
  if (stored?.isNamed) throw new Error(`${code(id)} is a named record, which --auto does not replace`)
  const { state, transcript } = await recorded(path, stored)
  if (!hasFacts(state.carry)) return 'Nothing to save yet.'
  const record = await store.save(recordOf(state, { ...now, id, transcript, place: stored?.place ?? now.place }))
  const page = `${record.place.dir}/${HYGIENE_FILE}`
  if (hasMarkdown && (await hasPlainFile(projectFiles, page)))
    await projectFiles.write(page, hygieneFileOf(record, now))
  return `Saved ${code(id)}.`
}
