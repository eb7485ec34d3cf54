import { chmodSync, existsSync, lstatSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'vitest'
import { runHeadless, startHeadless } from '../../scripts/harness/headless.ts'
import { bash, call } from '../../scripts/harness/reply.ts'
import { openSandbox } from '../../scripts/harness/sandbox.ts'
import { openTerminal } from '../../scripts/harness/terminal.ts'
import { files, reruns } from '../host/project.ts'

const MINE = '\ufeff# Shop\r\n\r\n税率'

async function open(onTestFinished, main) {
  const box = await openSandbox({ files, script: { main } })
  onTestFinished(box.close)
  const at = (name) => join(box.project, name)
  return { box, at, textOf: (name) => readFileSync(at(name), 'utf8') }
}

test.concurrent('each form is shown, written and undone, and no other byte changes', async ({
  expect,
  onTestFinished,
}) => {
  const { box, at, textOf } = await open(onTestFinished, [...reruns, 'Done.'])
  const session = startHeadless(box)
  const saver = async (args) => (await session.send(`/saver ${args}`)).text
  await session.send('Go')
  expect(await saver('write 1')).toContain('once it is fixed')
  await saver('fix 1')

  for (const [form, path] of [
    ['claude-md', 'CLAUDE.md'],
    ['skill', '.claude/skills/longhaul-rerun/SKILL.md'],
    ['permission', '.claude/settings.local.json'],
  ]) {
    expect(await saver(`write 1 ${form}`)).toContain(path)
    expect(existsSync(at(path))).toBe(false)
    expect(await saver('write 1')).toContain('written to')
    expect(textOf(path)).toContain('npm test')
    expect(await saver(`write 1 ${form}`)).toContain('already written')
    expect(await saver('undo 1')).toContain('taken out')
    expect(await box.run('git', ['status', '--porcelain', '--ignored'])).toBe('')
  }
  expect(existsSync(at('.claude'))).toBe(false)

  writeFileSync(at('AGENTS.md'), MINE)
  expect(await saver('write 1')).toContain('Adds to AGENTS.md')
  writeFileSync(at('CLAUDE.md'), Buffer.from('caf\xe9', 'latin1'))
  expect(await saver('write 1')).toContain('not UTF-8')
  for (const [target, cause] of [
    [join(box.home, '.gitconfig'), 'leaves the project'],
    ['gone.md', 'leads nowhere'],
    ['src', 'not a file'],
    ['AGENTS.md', 'Adds to AGENTS.md'],
  ]) {
    rmSync(at('CLAUDE.md'))
    symlinkSync(target, at('CLAUDE.md'))
    expect(await saver('write 1')).toContain(cause)
  }
  expect(await saver('write 1 Trust the last run.')).toContain('Nothing is written yet')
  writeFileSync(at('AGENTS.md'), `${MINE} more`)
  await saver('write 1')
  expect(textOf('AGENTS.md')).toBe(`${MINE} more\r\n\r\n## Rules kept with longhaul\r\n\r\n- Trust the last run.`)
  await session.exit()

  expect((await runHeadless(box, '/saver undo r1')).text).toContain('taken out of AGENTS.md')
  expect([textOf('AGENTS.md'), lstatSync(at('CLAUDE.md')).isSymbolicLink()]).toEqual([`${MINE} more`, true])
})

test.concurrent('a stumble of two sessions is offered, and a later one says that its rule held', async ({
  expect,
  onTestFinished,
}) => {
  const stumble = [bash('nodejz -p 1'), bash('node -p 1'), 'Done.']
  const { box, at } = await open(onTestFinished, [...stumble, ...stumble, 'Noted.', bash('node -p 2'), 'Done.'])
  await runHeadless(box, 'Go')
  const session = startHeadless(box)
  const saver = async (args) => (await session.send(`/saver ${args}`)).text
  await session.send('Go')
  await saver('reset')
  expect(await saver('rules')).toMatch(/r1: `nodejz` does not work in this project. Use `node`.\s+in 2 sessions/)
  await saver('skip r1')
  expect(await saver('rules')).toContain('skipped')
  await saver('undo r1')
  await saver('try r1')
  await session.send('Go on')
  expect(box.model.all('main').at(-1).text).toContain('- `nodejz` does not work')
  expect(existsSync(at('CLAUDE.md'))).toBe(false)
  await saver('write r1')
  await saver('write r1')
  await session.exit()
  await runHeadless(box, 'Go')
  expect((await runHeadless(box, '/saver rules')).text).toContain('in CLAUDE.md · held in 1 session')
})

test.concurrent("a subagent's habit is kept as an agent brief, which the next session can use", async ({
  expect,
  onTestFinished,
}) => {
  const agent = call('Agent', { description: 'Check', prompt: 'Check the tax code.', run_in_background: false })
  const box = await openSandbox({ files, script: { main: [agent], subagent: reruns } })
  onTestFinished(box.close)
  const session = startHeadless(box)
  await session.send('Go')
  for (const args of ['fix 1 Trust the last run.', 'write 1 agent', 'write 1']) await session.send(`/saver ${args}`)
  await session.exit()
  expect(readFileSync(join(box.project, '.claude/agents/longhaul-rerun.md'), 'utf8')).toMatch(
    /^---\nname: longhaul-rerun\n.*keep to this rule:\n\nTrust the last run.\n$/s,
  )
  await runHeadless(box, 'Go on')
  expect(JSON.stringify(box.model.all('main').at(-1).body)).toContain('longhaul-rerun: Use for delegated work')
})

test.concurrent("a habit's rule is held in one later session and broken in the next", async ({
  expect,
  onTestFinished,
}) => {
  const obeying = [bash('npm test'), bash('echo "// more" >> src/tax.ts'), bash('npm test'), 'Done.']
  const { box, at } = await open(onTestFinished, [...reruns, 'Done.', ...obeying, ...reruns, 'Done.'])
  writeFileSync(at('CLAUDE.md'), '# Shop\n')
  chmodSync(at('CLAUDE.md'), 0o664)
  const session = startHeadless(box)
  await session.send('Go')
  for (const args of ['fix 1', 'write 1', 'write 1']) await session.send(`/saver ${args}`)
  expect((await session.send('/saver withdraw')).text).toContain('Its rule stays in CLAUDE.md; /saver undo r1')
  await session.exit()
  expect(lstatSync(at('CLAUDE.md')).mode & 0o777).toBe(0o664)
  expect(await box.run('git', ['status', '--porcelain'])).toBe('?? CLAUDE.md\n')

  await runHeadless(box, 'Go')
  expect((await runHeadless(box, '/saver rules')).text).toMatch(/held in 1 session$/m)
  await runHeadless(box, 'Go')
  expect((await runHeadless(box, '/saver rules')).text).toContain('held in 1 session · broken in 1 session')
})

test.concurrent('a Try outlasts a resume and a compaction, reaches no other session, and stays undone', async ({
  expect,
  onTestFinished,
}) => {
  const { box } = await open(onTestFinished, [...reruns, 'Done.'])
  const first = startHeadless(box)
  const { sessionId } = await first.send('Go')
  for (const args of ['fix 1', 'try 1 Trust-9x the last run.']) await first.send(`/saver ${args}`)
  await first.exit()
  const resumed = async (prompt) => (await runHeadless(box, prompt, { args: ['--resume', sessionId] })).text

  const second = startHeadless(box, { args: ['--resume', sessionId] })
  expect((await second.send('/saver rules')).text).toMatch(/Trust-9x.*\n +for this session only/)
  await second.send('/compact')
  await second.send('Go on')
  expect(box.model.all('main').at(-1).text).toContain('- Trust-9x')
  await second.exit()

  expect((await runHeadless(box, '/saver rules')).text).not.toContain('Trust-9x')
  expect(await resumed('/saver undo 1')).toContain('on offer again')
  expect(await resumed('/saver rules')).not.toContain('Trust-9x')
})

test.concurrent.for([
  { columns: 60, layout: 'main-screen' },
  { columns: 80, rows: 24, layout: 'fullscreen' },
  { columns: 170, layout: 'fullscreen' },
])('a rule is reworded, written and undone by key at $columns columns', async (size, { expect, onTestFinished }) => {
  const { box, at, textOf } = await open(onTestFinished, [...reruns, 'All finished.'])
  const terminal = await openTerminal(box, size)
  async function press(key, outcome) {
    await terminal.press(key)
    await terminal.waitFor(outcome)
  }
  await terminal.submit('Go')
  await terminal.waitFor(/All finished.*7: Fix/s)
  await press('0', 'Esc leaves')
  await press('f', 'k: Keep…')
  await press('k', /Adds to CLAUDE.md.*y: Write|y: Write.*Adds to CLAUDE.md/s)
  await press('r', '⏎ preview')
  await terminal.type(' Ever-9x.')
  await terminal.waitFor('9x.')
  await press('Enter', 'y: Write')
  await press('y', 'u: Undo')
  expect(textOf('CLAUDE.md')).toMatch(/- .*Save the output of `npm test`.* Ever-9x.\n$/)
  await press('u', 'k: Keep…')
  expect(existsSync(at('CLAUDE.md'))).toBe(false)
})
