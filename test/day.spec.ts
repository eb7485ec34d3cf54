import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bash, hold } from '../scripts/harness/reply.ts'
import { openTerminal } from '../scripts/harness/terminal.ts'
import { until } from '../scripts/harness/until.ts'
import { sandbox } from './harness/sandbox.ts'
import { at, files, NOTES, occurrences, recordsIn, reruns } from './host/project.ts'

const ASK = 'Move the tax code to cents, and never touch the public API.'
const PIN = 'Staging is read-only'
const FIX = 'Save the output of `npm test`'
const VERDICT = JSON.stringify({ findings: [], time: 'Test runs.', context: 'Test output.' })

test('a day: a fix, a rule, a pin, two handovers and an undo, a compaction, /clear, a crash, a restart, search', async () => {
  const replies = []
  const script = {
    main: () => replies.shift() ?? 'Done.',
    auxiliary: ({ newText }) => (newText.includes('comes from longhaul') ? NOTES : VERDICT),
    compaction: () => 'A summary.',
  }
  const box = await sandbox({ files, script, options: { countdown_seconds: 1 } })
  let terminal = await openTerminal(box, { columns: 170, layout: 'fullscreen' })
  let turns = 0

  /** Takes a turn to its end, and gives what the model was last sent. */
  async function turn(prompt, calls = [], contextTokens = 20_000) {
    const end = `Finished ${++turns}.`
    replies.push(...calls, at(contextTokens, end))
    await terminal.submit(prompt)
    await terminal.waitFor(new RegExp(`${end}.*(?: · done |Fresh session)`, 's'))
    return box.model.all('main').at(-1).text
  }
  async function command(line, outcome) {
    await terminal.submit(line)
    return terminal.waitFor(outcome)
  }
  async function press(key, outcome) {
    await terminal.press(key)
    return terminal.waitFor(outcome)
  }
  const counts = (text) => [ASK, PIN].map((part) => occurrences(text, part))

  await turn(ASK, reruns)
  await terminal.waitFor('7: Fix')
  await press('7', '1 fix in force')
  const working = hold(bash('ls'))
  const running = turn('Now the rate.', [working])
  await box.model.waitFor(({ newText }) => newText.includes('Now the rate.'))
  await terminal.waitFor('esc to interrupt')
  expect(await command('/saver rules', 'skip n, undo n')).not.toMatch(/longhaul: *$/m)
  working.release()
  expect(await running).toContain(FIX)
  await command('/saver check', 'found nothing new')
  await command('/saver write 1', 'Nothing is written yet')
  await command('/saver write 1', 'written to CLAUDE.md')
  await command(`/saver pin ${PIN}`, 'Pinned')

  await turn('Now the invoices.', [bash('ls')], 210_000)
  await terminal.waitFor('9: Go back')
  await press('9', /Now the invoices.*context 21%/s)
  await command('/sweet-spot asap', 'Fresh session')
  const fresh = await turn('Now the refunds.')
  expect(counts(fresh)).toEqual([1, 1])
  expect(box.model.all('main').at(-1).toolResults).toEqual([])

  await command('/compact', 'Compacted')
  expect(counts(await turn('Now the coupons.'))).toEqual([1, 1])
  await command('/clear', 'Claude gets a brief')
  const cleared = await turn('Now the wallet.')
  expect([cleared.includes(PIN), cleared.includes(FIX)]).toEqual([true, true])
  await until(async () => JSON.stringify((await recordsIn(box))[0].facts).includes(`Finished ${turns}.`))
  await terminal.kill()

  terminal = await openTerminal(box, { columns: 80 })
  await terminal.waitFor('Earlier session')
  await press('7', 'Claude gets the record')
  expect(await turn('Where were we?')).toContain('Now the wallet.')
  await command('/longhaul:summarize archive', 'Archived as')
  expect(readFileSync(join(box.project, '.claude/session-summary.md'), 'utf8')).toContain(PIN)
  await terminal.exit()

  terminal = await openTerminal(box, { columns: 80 })
  expect(await turn('/longhaul:restart')).toContain('Convert the invoice totals.')
  expect(await command('/saver debug', 'in all $')).not.toContain('Faults')
  await command('/saver list', /Records in this project.*\w{8} +this one/s)
  await command('/saver search public API', /1: .*never touch the public API/s)
  expect(await box.run('git', ['status', '--porcelain'])).toBe('?? .claude/\n?? CLAUDE.md\n')
})
