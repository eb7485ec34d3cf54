import { parseArgs } from 'node:util'
import { besideSummary, tellingOf } from '../../hooks/core/carry/telling.ts'
import { latestRecord } from '../../hooks/store/lookup.ts'
import { complain, EXIT } from './exit.ts'
import { nowIn } from './here.ts'
import { type HookInput, hookInput } from './hook-input.ts'
import { nodePorts } from './machine.ts'

export const HELP = `Usage: longhaul inject

Prints context for a SessionStart settings hook, whose JSON it reads on stdin.
The plugin does all this itself; use inject only without it.

  after a compaction  that session's facts
  on a resume         what changed in the checkout meanwhile
  after /clear        a brief of this worktree's latest record
  on a new start      one line saying that a record exists
  with no JSON        this worktree's latest record, whole

With no record it prints nothing, and exits with 0.

Options:
  -h, --help  Show this help`

async function contextFor(input: HookInput | undefined): Promise<string> {
  const [ports, now] = [nodePorts(), await nowIn(input?.cwd)]
  if (input?.source === 'compact' || input?.source === 'resume') {
    const record = await ports.store.load(input.session_id)
    if (!record) return ''
    return input.source === 'compact' ? besideSummary(record, now) : tellingOf({ form: 'own', record }, [], now)
  }
  const { record, problems } = await latestRecord(ports, now.place)
  for (const problem of problems) complain(problem)
  const form = input === undefined ? 'whole' : input.source === 'clear' ? 'brief' : 'notice'
  return record ? tellingOf({ form, record }, record.cards, now) : ''
}

export async function run(args: string[]): Promise<number> {
  parseArgs({ args })
  const text = await contextFor(await hookInput())
  if (text !== '') console.log(text)
  return EXIT.done
}
