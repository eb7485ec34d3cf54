import { test } from 'vitest'
import { bash, call, hold } from '../../scripts/harness/reply.ts'
import { openSandbox } from '../../scripts/harness/sandbox.ts'
import { openTerminal } from '../../scripts/harness/terminal.ts'
import { files as project, reruns } from '../host/project.ts'

const files = { ...project, '.npmrc': 'update-notifier=false\n' }
const NOTES = 'src/税率メモ.ts'
const notes = Array.from({ length: 40 }, (_, line) => `export const rate${line} = ${line}\n`).join('')

test.concurrent.for([
  { columns: 60, layout: 'main-screen' },
  { columns: 100, layout: 'main-screen' },
  { columns: 170, layout: 'fullscreen' },
])('cards are decided by key at $columns columns', async (size, { expect, onTestFinished }) => {
  const main = []
  const box = await openSandbox({ files: { ...files, [NOTES]: notes }, script: { main } })
  onTestFinished(box.close)
  const read = call('Read', { file_path: `${box.project}/${NOTES}` })
  const [first, second] = [hold(bash('echo one')), hold(bash('echo two'))]
  main.push(...reruns, read, read, read, first, second, 'All finished.')
  const told = async (index) =>
    (await box.model.waitFor((each) => each.class === 'main' && each.index === index)).newText
  const terminal = await openTerminal(box, size)
  async function press(key, outcome) {
    await terminal.press(key)
    return terminal.waitFor(outcome)
  }

  expect(await terminal.waitFor('○ longhaul')).not.toContain('0: Pane')
  await terminal.submit('Go on')
  await terminal.waitFor(/◉.*npm test.*7: Fix.*9: Ignore {2}0: (Pane )?\+1/)
  await press('7', /◉.*0: Pane +\[/)
  await press('0', 'Esc leaves')
  expect(await press('i', 'not waste')).toContain(`Read ${NOTES}`)
  await press('x', 'Ignored: Claude keeps')
  first.release()
  expect(await told(7)).toContain('Save the output of `npm test`')

  expect(await press('w', 'Ignored: Claude keeps running')).not.toContain('Withdraw')
  second.release()
  expect(await told(8)).toContain('withdrew')
  await terminal.waitFor('All finished.')
})

test.concurrent.for([
  { columns: 60, layout: 'fullscreen', keys: ['0', 'e'] },
  { columns: 100, layout: 'main-screen', keys: ['8'] },
  { columns: 170, layout: 'fullscreen', keys: ['0', 'e'] },
])(
  'a fix is reworded while the turn runs, at $columns columns',
  async ({ keys, ...size }, { expect, onTestFinished }) => {
    const [first, second] = [hold(bash('echo one')), hold(bash('echo two'))]
    const box = await openSandbox({ files, script: { main: [...reruns, first, second, 'All finished.'] } })
    onTestFinished(box.close)
    const terminal = await openTerminal(box, size)
    await terminal.submit('Go on')
    await terminal.waitFor('7: Fix')
    for (const key of keys) {
      await terminal.press(key)
      await terminal.waitFor(key === '0' ? 'Esc leaves' : '⏎ send')
    }

    await terminal.type(' 絶対に')
    await terminal.waitFor('に')
    first.release()
    await box.model.waitFor((request) => request.class === 'main' && request.index === reruns.length + 1)
    await terminal.type(' fix-9x')
    await terminal.waitFor('fix-9x')
    await terminal.press('Enter')
    await terminal.waitFor(keys.includes('8') ? '1 fix in force' : 'sent ×1')
    second.release()
    const screen = await terminal.waitFor('All finished.')
    expect(box.model.all('main').at(-1).newText).toMatch(/Save the output of `npm test`.* 絶対に fix-9x/)
    expect(screen.includes('Decisions')).toBe(!keys.includes('8'))
  },
)

test.concurrent('the sample cards answer keys, and neither the session nor the model hears of it', async ({
  expect,
  onTestFinished,
}) => {
  const box = await openSandbox({ script: { main: ['All finished.'] } })
  onTestFinished(box.close)
  const terminal = await openTerminal(box)
  await terminal.submit('/saver demo')
  await terminal.waitFor(/SAMPLE.*2 open cards.*Esc leaves/s)
  await terminal.press('f')
  await terminal.waitFor('1 open card ')
  await terminal.press('Escape')
  await terminal.waitFor('ctrl+x tab')
  await terminal.submit('/saver')
  await terminal.waitForGone('SAMPLE')
  await terminal.submit('/saver')
  await terminal.waitFor('None open')
  await terminal.submit('fix it')
  await terminal.waitFor('All finished.')
  expect(box.model.all('main')[0].text).toContain('fix it')
  expect(box.model.all('main')[0].text).not.toMatch(/Standing instructions|whole suite/)
})
