import { parseArgs } from 'node:util'
import { hasFacts } from '../../hooks/core/carry/carry.ts'
import { recordOf } from '../../hooks/core/carry/snapshot.ts'
import { pathKey } from '../../hooks/core/paths.ts'
import { handoffOf } from '../../hooks/core/record/render/context.ts'
import { EXIT, Misuse } from './exit.ts'
import { recorded } from './recorded.ts'

export const HELP = `Usage: longhaul handoff TRANSCRIPT

Prints the record as it stood at the end of a recorded session, a .jsonl or
.jsonl.gz file. It holds facts alone: neither a model nor git is asked.

Options:
  -h, --help  Show this help`

export async function run(args: string[]): Promise<number> {
  const [path, ...extra] = parseArgs({ args, allowPositionals: true }).positionals
  if (path === undefined || extra.length > 0) throw new Misuse('handoff takes one transcript')
  const { state, id, transcript } = await recorded(path)
  if (!hasFacts(state.carry)) throw new Error(`${path}: no Claude Code conversation in it`)
  const atMs = Date.now()
  const { root } = state.ledger
  const place = { project: pathKey(root), worktree: root, dir: root }
  console.log(handoffOf(recordOf(state, { id, transcript, place, atMs }), { atMs }))
  return EXIT.done
}
