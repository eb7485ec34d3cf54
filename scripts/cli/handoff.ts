import { parseArgs } from 'node:util'
import { recordOf } from '../../hooks/core/carry/snapshot.ts'
import { handoffOf } from '../../hooks/core/record/render/context.ts'
import { pathKey } from '../../hooks/store/place.ts'
import { replay } from './audit/replay.ts'
import { complain, EXIT, Misuse } from './exit.ts'

export const HELP = `Usage: longhaul handoff TRANSCRIPT

Prints the record as it stood at the end of a recorded session, a .jsonl or
.jsonl.gz file. It holds facts alone: neither a model nor git is asked.

Options:
  -h, --help  Show this help`

export async function run(args: string[]): Promise<number> {
  const [path, ...extra] = parseArgs({ args, allowPositionals: true }).positionals
  if (path === undefined || extra.length > 0) throw new Misuse('handoff takes one transcript')
  const session = await replay(path, () => {}).catch((error) => complain(error, path))
  if (!session) return EXIT.failed
  const { state, sessionId: id, startMs: atMs } = session
  const { root } = state.ledger
  const place = { project: pathKey(root), worktree: root, dir: root }
  console.log(handoffOf(recordOf(state, { id, transcript: path, place, atMs }), { atMs }))
  return EXIT.done
}
