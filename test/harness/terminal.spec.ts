import { expect, test } from 'vitest'
import { bash, hold } from '../../scripts/harness/reply.ts'
import { openTerminal } from '../../scripts/harness/terminal.ts'
import { sandbox } from './sandbox.ts'

test.each(['main-screen', 'fullscreen'])('lines typed in the %s layout arrive, also mid-turn', async (layout) => {
  const step = hold(bash('echo stepped'))
  const box = await sandbox({ plugin: null, script: { main: [step, 'All finished.'] } })
  const terminal = await openTerminal(box, { layout, columns: 60 })
  const line = `-n "quoted" $HOME 日本語 ${'and so on '.repeat(9)}to the end;`

  await terminal.submit(line)
  expect((await box.model.waitFor('main')).newText).toContain(line)
  await terminal.submit('One more thing')
  step.release()
  await terminal.waitFor('All finished.')
  expect(box.model.all('main')[1].newText).toContain('One more thing')

  await terminal.submit('/compact')
  await terminal.waitFor('Compacted')
  await terminal.resize(90)
  await terminal.waitFor(/^─{90}$/m)
  expect(await terminal.ansi()).toContain('\u001b[38;2;')
  await terminal.exit()
})

test('a tool that is not allowed asks first, and a failed wait shows the screen', async () => {
  const box = await sandbox({ plugin: null, allow: [], script: { main: [bash('touch made'), 'It is made.'] } })
  const terminal = await openTerminal(box)
  await terminal.submit('Make it')
  await terminal.waitFor('Do you want to proceed?')

  await expect(terminal.waitFor('It is made.', 0)).rejects.toThrow('Do you want to proceed?')
  await terminal.kill()
  expect(await box.run('git', ['status', '--short'])).toBe('')
})
