import { parseArgs } from 'node:util'
import { resolvePath } from '../../hooks/core/paths.ts'
import { code } from '../../hooks/core/text.ts'
import type { Scope } from '../../hooks/store/copies.ts'
import { placeOf } from '../../hooks/store/place.ts'
import { type Found, find } from '../../hooks/store/search/find.ts'
import { refreshIndex } from '../../hooks/store/search/record-index.ts'
import { resultsText, resultViewOf } from '../../hooks/view/model/results.ts'
import { complain, EXIT, Misuse } from './exit.ts'
import { nodePorts } from './machine.ts'

const MAX_RESULTS = 100

export const HELP = `Usage: longhaul search [OPTION...] WORD...

Ranks this project's records by their words. /saver search, in Claude Code,
also goes by meaning.

Options:
      --all      Search every project
  -n, --limit N  Show at most N records (5)
      --json     Print JSON
  -h, --help     Show this help`

const OPTIONS = {
  all: { type: 'boolean' },
  limit: { type: 'string', short: 'n', default: '5' },
  json: { type: 'boolean' },
} as const

const jsonOf = ({ record: { id, savedAtMs, place, git }, passage, others }: Found) => ({
  id,
  savedAtMs,
  project: place.project,
  branch: git?.branch,
  passage,
  others,
})

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const [words, limit] = [positionals.join(' ').trim(), Number(values.limit)]
  if (words === '') throw new Misuse('search takes the words to look for')
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_RESULTS)
    throw new Misuse(`--limit takes a whole number from 1 to ${MAX_RESULTS}, not ${code(values.limit)}`)
  const ports = nodePorts()
  const [index, place] = await Promise.all([
    refreshIndex(ports),
    values.all ? undefined : placeOf(ports.git, resolvePath('', process.cwd())),
  ])
  const scope: Scope = place ? { kind: 'project', place } : { kind: 'all' }
  const found = await find(ports.store, index, { words, scope, limit })
  for (const problem of index.problems) complain(problem)
  if (values.json) console.log(JSON.stringify({ results: found.map(jsonOf) }, null, 2))
  else if (found.length > 0) console.log(resultsText(found.map((each) => resultViewOf(each, Date.now()))))
  else console.log(`No record matches ${code(words)}${place ? ' in this project. --all searches every project' : ''}.`)
  return EXIT.done
}
