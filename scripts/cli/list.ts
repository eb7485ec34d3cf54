import { parseArgs } from 'node:util'
import type { SessionRecord } from '../../hooks/core/record/record.ts'
import { listedCountOf, listText, topicOf } from '../../hooks/view/record-texts.ts'
import { causeOf, complain, EXIT, Misuse } from './exit.ts'
import { placeHere } from './here.ts'
import { nodePorts } from './machine.ts'

export const HELP = `Usage: longhaul list [-n N] [--all] [--json]

Lists this project's records, newest first.

Options:
  -n, --limit N  How many; 10 by default
  --all          Those of every project
  --json         Print { records: [{ id, savedAt, topic, ... }], total, problems }
  -h, --help     Show this help

Exits with 1 if a stored file could not be used; the others are still listed.`

const OPTIONS = { limit: { type: 'string', short: 'n' }, all: { type: 'boolean' }, json: { type: 'boolean' } } as const
const PIPE_COLUMNS = 120

function limitOf(text: string | undefined): number {
  try {
    return listedCountOf(text)
  } catch (error) {
    throw new Misuse(causeOf(error))
  }
}

const entryOf = (record: SessionRecord) => ({
  id: record.id,
  isNamed: record.isNamed,
  savedAt: new Date(record.savedAtMs),
  topic: topicOf(record),
  ...record.saved,
  ...record.place,
  branch: record.git?.branch,
})

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: OPTIONS })
  const [scope, limit] = [values.all ? 'all' : 'project', limitOf(values.limit)] as const
  const listing = await nodePorts().store.list({ kind: scope, place: await placeHere() }, limit)
  const problems = listing.problems.map(({ message }) => message)
  console.log(
    values.json
      ? JSON.stringify({ records: listing.records.map(entryOf), total: listing.total, problems }, null, 2)
      : listText(listing, { scope, nowMs: Date.now(), columns: process.stdout.columns || PIPE_COLUMNS }),
  )
  for (const problem of problems) complain(problem)
  return problems.length > 0 ? EXIT.failed : EXIT.done
}
