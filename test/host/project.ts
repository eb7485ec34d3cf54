import { Store } from '../../hooks/store/store.ts'
import { nodeDisk } from '../../scripts/cli/disk.ts'
import { bash } from '../../scripts/harness/reply.ts'

const SUITE_OUTPUT = 'Tests  912 passed (912)'

/** A project whose suite passes at once. */
export const files = {
  'package.json': JSON.stringify({ scripts: { test: `echo '${SUITE_OUTPUT}'` } }),
  '.npmrc': 'update-notifier=false\n',
  'src/tax.ts': 'export const rate = 1\n',
}

/** The suite, run until the third time proves the habit. */
export const reruns = [bash('npm test'), bash('npm test 2>&1 | tail -5'), bash('npm test')]

export const occurrences = (text, part) => text.split(part).length - 1

export const NOTES = '<focus>Moving the tax code to cents.</focus>\n<next>Convert the invoice totals.</next>'

/** A text answer, or a call, made over a context of this size. */
export const at = (contextTokens, reply, usage = {}) => ({
  ...(typeof reply === 'string' ? { text: reply } : reply),
  usage: { contextTokens, ...usage },
})

/** The records in a sandbox's store, newest first. */
export const recordsIn = async (box) =>
  (await new Store(nodeDisk, `${box.home}/.claude/longhaul`).list({ kind: 'all' }, 50)).records
