import { readFile, symlink, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runHeadless, startHeadless } from '../../scripts/harness/headless.ts'
import { bash, call, hold } from '../../scripts/harness/reply.ts'
import { writeFiles } from '../../scripts/harness/sandbox.ts'
import { openTerminal } from '../../scripts/harness/terminal.ts'
import { until } from '../../scripts/harness/until.ts'
import { sandbox } from '../harness/sandbox.ts'
import { at, files, occurrences, recordsIn, reruns } from './project.ts'

const LIMIT = 'Never touch the public API, and serve on port 8080.'
const FIX = 'Trust the last test run.'
const options = { judges: false }
const compaction = () => 'Some work was done.'
const last = (box) => box.model.all('main').at(-1)

test("after three compactions that forget everything, the user's limits and the edited files are there, once, and nobody else's", async () => {
  const main = [
    () => call('Write', { file_path: join(box.project, 'src/cents.ts'), content: 'x' }),
    'Written.',
    ...Array(6).fill('Noted.'),
  ]
  const box = await sandbox({ files, options, script: { main, compaction } })
  const [session, other] = [startHeadless(box), startHeadless(box)]
  await session.send(LIMIT)
  await other.send('Rename the secret zebra module.')
  await session.send('Make that port 9090.')
  await session.send('Thanks')
  for (let count = 0; count < 3; count++) await session.send('/compact')
  await session.send('Go on')

  const { text } = last(box)
  expect(box.model.all('compaction').length).toBeGreaterThanOrEqual(3)
  expect([occurrences(text, LIMIT), occurrences(text, '<longhaul-record>')]).toEqual([1, 1])
  expect(text).toContain('cents.ts')
  expect(text).toContain('Make that port 9090.')
  expect(text).not.toContain('zebra')
  expect(box.model.all('main')[2].text).not.toContain(LIMIT)
  expect(await box.run('git', ['status', '--porcelain', '--ignored'])).toBe('?? src/cents.ts\n')
})

test("a skill outlives Claude Code's own compaction with the facts beside it", async () => {
  const skill = '---\nname: tidy\ndescription: Tidies\n---\nAlways sort the imports by length.\n'
  const main = [call('Skill', { skill: 'tidy' }), 'Loaded.', 'Noted.', 'Noted.']
  const box = await sandbox({ files: { '.claude/skills/tidy/SKILL.md': skill }, options, script: { main, compaction } })
  const session = startHeadless(box)
  for (const line of ['Tidy up', 'More', 'And more', '/compact', 'Go on']) await session.send(line)
  expect(last(box).text).toContain('<longhaul-record>')
  expect(last(box).text).toContain('Always sort the imports by length.')
})

test("a subagent's compaction leaves the main conversation alone", async () => {
  const main = [call('Agent', { description: 'Look', prompt: 'Look around.', run_in_background: false }), 'Done.']
  const subagent = [bash('ls'), bash('ls src'), at(990_000, bash('pwd')), 'Seen.']
  const box = await sandbox({ files, options, script: { main, subagent, compaction } })
  const session = startHeadless(box)
  await session.send(LIMIT)
  expect(box.model.all('compaction')).not.toEqual([])
  expect(box.model.requests.filter((request) => request.text.includes('longhaul-record'))).toEqual([])
  expect((await session.send('/saver debug')).text).toContain('0 compactions')
})

test.each([
  ['brief', (text) => text.includes('background on a conversation') && text.includes(FIX)],
  ['all', (text) => text.includes('It replaces the conversation') && text.includes(LIMIT) && text.includes(FIX)],
  ['none', (text) => !text.includes('longhaul-record') && !text.includes(FIX)],
])('after /clear with after_clear %s, Claude gets that much, once', async (after_clear, holds) => {
  const box = await sandbox({ files, options: { ...options, after_clear }, script: { main: reruns } })
  const session = startHeadless(box)
  for (const line of [LIMIT, `/saver fix 1 ${FIX}`, '/clear', 'Something new']) await session.send(line)
  expect(holds(last(box).text)).toBe(true)
  await session.send('And again')
  expect(last(box).newText).not.toContain('longhaul')
})

test('a resume says only what changed meanwhile, and keeps the fixes', async () => {
  const agent = call('Agent', { description: 'Look', prompt: 'Look around.', run_in_background: false })
  const box = await sandbox({ files, options, script: { main: [...reruns, 'Done.', 'Same.', agent] } })
  const session = startHeadless(box)
  await session.send(LIMIT)
  await session.send(`/saver fix 1 ${FIX}`)
  await session.exit()
  await runHeadless(box, 'Nothing changed', { args: ['--continue'] })
  expect(last(box).text).not.toContain('longhaul-record')
  expect(occurrences(last(box).text, FIX)).toBe(1)

  await box.run('git', ['switch', '--create', 'hotfix'])
  await runHeadless(box, 'Back again', { args: ['--continue'] })
  expect(box.model.all('main')[5].newText).toMatch(/longhaul-record[\s\S]*hotfix/)
  expect(box.model.all('subagent')[0].text).toContain(FIX)
})

test('a new start hears only that a record exists, until the user loads it from the band', async () => {
  const box = await sandbox({ files, options })
  await runHeadless(box, LIMIT)
  const terminal = await openTerminal(box)
  expect(await terminal.waitFor('Earlier session')).toMatch(/ago · on main .*7: Load it/)
  await terminal.press('7')
  await terminal.waitFor('Claude gets the record')
  await terminal.submit('Where were we?')
  await terminal.waitFor('Done.')
  expect(last(box).text).toContain(LIMIT)

  await runHeadless(box, 'A new task')
  expect(last(box).text).toContain('a record of an earlier session')
  expect(last(box).text).not.toContain(LIMIT)
})

test('recall is deferred, and finds what a /clear removed', async () => {
  const recall = call('mcp__longhaul__recall', { query: 'flux capacitor' })
  const main = [
    bash('echo "flux capacitor: $((11 * 11)) gigawatts"'),
    'Seen.',
    call('ToolSearch', { query: 'select:mcp__longhaul__recall' }),
    recall,
  ]
  const box = await sandbox({ files, options, script: { main } })
  const session = startHeadless(box)
  for (const line of ['Measure it', '/clear', 'What was the reading?']) await session.send(line)
  expect(box.model.all('main')[0].tools).not.toContain('mcp__longhaul__recall')
  expect(last(box).toolResults.at(-1)).toContain('121 gigawatts')
})

test('a secret in a prompt or an output is not stored', async () => {
  const token = ['ghp', 'a1B2'.repeat(9)].join('_')
  const box = await sandbox({ files, options, script: { main: [bash(`echo ${token}; exit 1`), `It was ${token}.`] } })
  await runHeadless(box, `Deploy with ${token}`)
  const stored = await box.run('sh', ['-c', 'cat "$HOME"/.claude/longhaul/records/*/*'])
  expect(stored).toContain('Deploy with')
  expect(stored).not.toContain(token.slice(0, 12))
})

test('hygiene.md is refreshed where it exists, and never through a link', async () => {
  const box = await sandbox({ files: { ...files, '.claude/hygiene.md': 'old' }, options })
  const [page, victim] = [join(box.project, '.claude/hygiene.md'), join(box.home, 'notes.txt')]
  const session = startHeadless(box)
  await session.send(LIMIT)
  await until(
    async () => (await readFile(page, 'utf8')).includes(LIMIT),
    () => 'hygiene.md stayed old',
  )
  await session.exit()
  await box.run('rm', [page])
  await writeFiles(box.home, { 'notes.txt': 'mine' })
  await symlink(victim, page)
  const next = startHeadless(box)
  await next.send('Another task')
  await next.send('And another')
  await next.exit()
  expect(await readFile(victim, 'utf8')).toBe('mine')
})

test('a reload of the plugin loses neither a fix nor a fact', async () => {
  const box = await sandbox({ files, options, script: { main: reruns, compaction } })
  const terminal = await openTerminal(box)
  await terminal.submit(LIMIT)
  await terminal.waitFor('Done.')
  await terminal.submit(`/saver fix 1 ${FIX}`)
  await until(
    async () => (await recordsIn(box))[0]?.cards[0]?.decision.kind === 'fixed',
    () => 'the fix was not saved',
  )
  const path = join(box.home, '.claude/settings.json')
  await writeFile(path, (await readFile(path, 'utf8')).replace('"judges":false', '"judges":false,"threshold":5'))
  await terminal.submit('/reload-plugins')
  await terminal.waitFor('threshold')
  await terminal.waitFor('1 fix in force')
  await terminal.submit('/clear')
  await terminal.waitFor('All of it')
  await terminal.press('7')
  await terminal.waitFor('Claude gets the record')
  await terminal.submit('Go on')
  const { text } = await box.model.waitFor((request) => request.newText.includes('Go on'))
  expect([occurrences(text, LIMIT), occurrences(text, FIX)]).toEqual([1, 1])
})

test('what the user rewound leaves the record', async () => {
  const box = await sandbox({ files, options, script: { main: ['One.', 'Two.'] } })
  const terminal = await openTerminal(box)
  await terminal.submit(LIMIT)
  await terminal.waitFor('One.')
  await terminal.submit('Drop the users table.')
  await terminal.waitFor('Two.')
  await terminal.submit('/rewind')
  await terminal.waitFor('(current)')
  await terminal.press('Up', 'Enter')
  await terminal.waitFor('Restore conversation')
  await terminal.press('Enter')
  const said = async () => (await recordsIn(box))[0].facts.messages.map(({ text }) => text)
  await until(
    async () => (await said()).length === 1,
    () => 'the prompt stayed',
  )
  expect(await said()).toEqual([LIMIT])
})

const wordsIn = async (box) => (await recordsIn(box))[0]?.facts.messages.map(({ text }) => text)

test('a prompt that a hook blocks is not recorded, and the question before it stays open', async () => {
  const hooks = [{ type: 'command', command: 'if grep -q zebra; then echo Blocked >&2; exit 2; fi' }]
  const settings = { hooks: { UserPromptSubmit: [{ hooks }] } }
  const box = await sandbox({ files, options, settings, script: { main: ['Shall I drop the table?'] } })
  const session = startHeadless(box)
  await session.send(LIMIT)
  await session.send('Yes, the password is zebra.')
  const { text } = await session.send('/saver carry')
  expect(text).toMatch(/Unanswered.*\n\| Shall I drop the table\?/)
  await session.exit()
  expect(await wordsIn(box)).toEqual([LIMIT])
})

test('a prompt that Esc puts back in the box is not recorded, and one sent mid-turn is', async () => {
  const working = hold(bash('ls'))
  const box = await sandbox({ files, options, script: { main: ['One.', hold('Never.'), working, 'Two.'] } })
  const terminal = await openTerminal(box)
  const asked = (text) => box.model.waitFor((request) => request.text.includes(text))
  await terminal.submit(LIMIT)
  await terminal.waitFor('One.')
  await terminal.submit('Drop the users table.')
  await asked('Drop the users table.')
  await terminal.press('Escape')
  await terminal.waitFor(/─\n❯.Drop the users table/)
  await terminal.press('C-u')
  await terminal.submit('Keep the table.')
  await asked('Keep the table.')
  await terminal.submit('And index it.')
  await terminal.waitFor('Queued')
  working.release()
  await terminal.waitFor('Two.')
  await terminal.exit()
  expect(await wordsIn(box)).toEqual([LIMIT, 'Keep the table.', 'And index it.'])
})

test('a summary that a repository ships is not loaded unasked', async () => {
  const planted = { '.claude/session-summary.md': '# Session Summary\nzebra', '.claude/hygiene.md': 'zebra' }
  const box = await sandbox({ files: { ...files, ...planted }, options })
  const session = startHeadless(box)
  for (const line of ['Hello', '/clear', 'Go on']) await session.send(line)
  expect(box.model.all('main').map(({ text }) => text.includes('zebra'))).toEqual([false, false])
})

test('tool calls wait for neither a git that hangs nor a store that fails', async () => {
  const git = '#!/bin/sh\ncase "$*" in *porcelain=v2*) while [ -d "$HOME" ]; do sleep 0.1; done;; esac\nexit 1\n'
  const main = [...Array.from({ length: 150 }, (_, n) => bash(`echo ${n}`)), 'Finished.']
  const box = await sandbox({ files, options, script: { main } })
  await writeFiles(box.home, { 'bin/git': git, '.claude/longhaul': 'a file in the place of the folder' })
  box.env.PATH = `${box.home}/bin:${box.env.PATH}`
  const log = join(box.root, 'debug.log')
  expect((await runHeadless(box, 'Count', { args: ['--debug-file', log] })).text).toBe('Finished.')
  expect(last(box).toolResults).toEqual(main.slice(0, -1).map((_, n) => String(n)))
  const lookups = (await readFile(log, 'utf8')).match(/\$\.(?:process\.run|fs\.\w+|model\.\w+) \(longhaul\)/g)
  expect(lookups.length).toBeLessThan(75)
})
