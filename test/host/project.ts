import { bash } from '../../scripts/harness/reply.ts'

export const SUITE_OUTPUT = 'Tests  912 passed (912)'

/** A project whose suite passes at once. */
export const files = {
  'package.json': JSON.stringify({ scripts: { test: `echo '${SUITE_OUTPUT}'` } }),
  '.npmrc': 'update-notifier=false\n',
  'src/tax.ts': 'export const rate = 1\n',
}

/** The suite, run until the third time proves the habit. */
export const reruns = [bash('npm test'), bash('npm test 2>&1 | tail -5'), bash('npm test')]

export const occurrences = (text, part) => text.split(part).length - 1
