import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { counted } from '../../hooks/core/amounts.ts'
import { resolvePath } from '../../hooks/core/paths.ts'
import type { Place } from '../../hooks/core/record/record.ts'
import { code } from '../../hooks/core/text.ts'
import type { Entry } from '../../hooks/store/disk.ts'
import { NOVYX, type NovyxSession, recordOfNovyx } from '../../hooks/store/novyx.ts'
import { placeOf } from '../../hooks/store/place.ts'
import type { Ports } from '../../hooks/store/ports.ts'
import { readStored, StoreError } from '../../hooks/store/stored.ts'
import { complain, EXIT, Misuse } from './exit.ts'
import { nodePorts } from './machine.ts'

export const HELP = `Usage: longhaul import [FOLDER]

Brings in the sessions that novyx-hygiene saved in FOLDER, by default
~/.novyx_hygiene/sessions, as named records. No record is ever replaced, and
FOLDER is not changed.

Options:
  -h, --help  Show this help`

const NOWHERE: Place = { project: '', worktree: '', dir: '' }
const places = new Map<string, Place>()

async function placeIn({ git }: Ports, session: NovyxSession): Promise<Place> {
  const dir = session.working_directory || session.git?.repo_root
  if (!dir) return NOWHERE
  const place = places.get(dir) ?? (await placeOf(git, resolvePath('', dir)))
  places.set(dir, place)
  return place
}

async function importFile(ports: Ports, folder: string, file: Entry): Promise<'imported' | 'known'> {
  const path = join(folder, file.name)
  const session = await readStored(ports.disk, NOVYX, path)
  if (session instanceof StoreError) throw session
  if (!session?.task && !session?.session_id) throw new Error(`${path} is no saved session: it has no task and no id.`)
  const record = recordOfNovyx(session, await placeIn(ports, session), file)
  const [known] = await ports.store.copies(record.id)
  if (!known) return ports.store.save(record).then(() => 'imported')
  if (known.savedAtMs === record.savedAtMs) return 'known'
  throw new Error(`${path} was left out: another record is named ${code(record.id)}.`)
}

export async function run(args: string[]): Promise<number> {
  const [given, ...extra] = parseArgs({ args, allowPositionals: true }).positionals
  if (extra.length > 0) throw new Misuse('import takes one folder')
  const [ports, folder] = [nodePorts(), resolve(given ?? join(homedir(), '.novyx_hygiene', 'sessions'))]
  const files = (await ports.disk.list(folder)).filter(({ name, isDir }) => !isDir && /\.json$/i.test(name))
  if (files.length === 0) throw new Error(`${folder} is not a folder with saved sessions (.json files) in it`)
  const counts = { imported: 0, known: 0, skipped: 0 }
  for (const file of files) {
    const outcome = await importFile(ports, folder, file).catch(complain)
    counts[outcome ?? 'skipped']++
  }
  const { imported, known, skipped } = counts
  const parts = [
    `Imported ${counted(imported, 'session')}`,
    known && `${known} already here`,
    skipped && `${skipped} skipped`,
  ]
  console.log(`${parts.filter(Boolean).join(', ')}.`)
  return skipped > 0 ? EXIT.failed : EXIT.done
}
