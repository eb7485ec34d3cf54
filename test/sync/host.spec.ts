import { expect, test } from 'vitest'
import { startHeadless } from '../../scripts/harness/headless.ts'
import { call } from '../../scripts/harness/reply.ts'
import { openTerminal } from '../../scripts/harness/terminal.ts'
import { until } from '../../scripts/harness/until.ts'
import { longhaul } from '../cli/longhaul.ts'
import { sandbox } from '../harness/sandbox.ts'
import { bareRemote, gitIn } from './machines.ts'

test('work saved on one machine is offered, found and resumed with one key on another', async () => {
  const options = { sync_remote: bareRemote() }
  const main = []
  const a = await sandbox({ options, script: { main } })
  const b = await sandbox({
    options,
    script: { auxiliary: ({ newText }) => (newText.includes('"words"') ? '{"words":["invoice"]}' : 'Done.') },
  })
  await a.run('git', ['remote', 'add', 'origin', 'git@example.invalid:acme/shop.git'])
  await b.run('git', ['remote', 'add', 'origin', 'https://example.invalid/acme/shop'])
  main.push(call('Write', { file_path: `${a.project}/src/tax.ts`, content: 'half up' }), 'Totals now round half up.')
  const first = startHeadless(a)
  await first.send('Round the invoice totals 請求書')
  await until(() => longhaul(a, 'search', '請求').stdout.includes('Round'))
  expect((await first.send('/saver sync')).text).toContain('Synced with')
  expect(gitIn(options.sync_remote, ['log', '--all', '-p'])).toContain('Round the invoice totals')
  await first.exit()
  expect(longhaul(a, 'sync').stdout).toMatch(/^Synced with/)

  const terminal = await openTerminal(b)
  await terminal.waitFor('1 record of this project came from another machine')
  await terminal.submit('Hello')
  expect((await b.model.waitFor('main')).newText).not.toContain('invoice')
  await terminal.waitFor('Done.')
  await terminal.submit('/saver search billing')
  const screen = await terminal.waitFor(/1: Round the invoice totals 請求書.*ago · acme\/shop · main/s)
  expect(screen).toContain('by meaning')
  await terminal.press('1')
  await terminal.waitFor('Claude gets the record of')
  await terminal.submit('Go on')
  const { newText } = await b.model.waitFor((each) => each.class === 'main' && each.index === 1)
  expect(newText).toContain('> Round the invoice totals')
  expect(newText).toContain('`./src/tax.ts`')
  expect(newText).toContain('its edits may not be here')
})
