import { parseArgs } from 'node:util'
import { NO_FACTS } from '../../hooks/core/record/facts.ts'
import { FORMAT, NOTHING_SAVED, type SessionRecord } from '../../hooks/core/record/record.ts'
import { saveNamed } from '../../hooks/store/named.ts'
import type { Store } from '../../hooks/store/store.ts'
import { complain, EXIT, Misuse } from './exit.ts'
import { nowIn } from './here.ts'
import { nodePorts } from './machine.ts'
import { projectFiles } from './project-files.ts'

export const HELP = `Usage: longhaul save TASK [-d DECISION]... [-s STATUS] [-i ID] [--no-md]
       longhaul save --auto [--quiet]

Saves a named record, which is never pruned, and writes .claude/hygiene.md.
Run from inside a Claude Code session, it takes that session's facts too.

Options:
  -d, --decision TEXT  A key decision; may be repeated
  -s, --status TEXT    Where the work stands
  -i, --session-id ID  The record's id; by default from the task and the date
  --no-md              Leave .claude/hygiene.md alone
  --auto               As a settings hook: save the session named on stdin
  -q, --quiet          Print only errors
  -h, --help           Show this help`

const OPTIONS = {
  decision: { type: 'string', short: 'd', multiple: true },
  status: { type: 'string', short: 's' },
  'session-id': { type: 'string', short: 'i' },
  'no-md': { type: 'boolean' },
  auto: { type: 'boolean' },
  quiet: { type: 'boolean', short: 'q' },
} as const

/** The checkout as it is now, with the facts of the session that runs this command, if it works in this project. */
async function baseRecord(store: Store): Promise<SessionRecord> {
  const id = process.env.CLAUDE_CODE_SESSION_ID
  const [own, { atMs, place, git }] = await Promise.all([id ? store.load(id) : undefined, nowIn()])
  const here = { savedAtMs: atMs, place, git }
  if (own?.place.project === place.project) return { ...own, ...here }
  return {
    format: FORMAT,
    id: '',
    isNamed: true,
    sessions: [],
    facts: NO_FACTS,
    saved: NOTHING_SAVED,
    cards: [],
    ...here,
  }
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS })
  const { decision: decisions = [], status, 'session-id': id, 'no-md': isWithoutMarkdown } = values
  const [task, hasMarkdown] = [positionals.join(' '), !isWithoutMarkdown]
  const tell = (report: string) => values.quiet || console.log(report)
  if (values.auto) {
    if (task || status || id || decisions.length > 0) throw new Misuse('--auto takes no task, decision, status or id')
    const { saveFromHook } = await import('./save-auto.ts')
    tell(await saveFromHook(hasMarkdown))
    return EXIT.done
  }
  if (task.trim() === '') throw new Misuse('save needs a task, such as: longhaul save "Build the login"')
  const { store } = nodePorts()
  const save = { task, decisions, status, id, hasMarkdown }
  const { report, failure } = await saveNamed(store, projectFiles, await baseRecord(store), save)
  tell(report)
  if (failure === undefined) return EXIT.done
  complain(failure)
  return EXIT.failed
}
