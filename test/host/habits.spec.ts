import { cp, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runHeadless, startHeadless } from '../../scripts/harness/headless.ts'
import { bash, call, hold } from '../../scripts/harness/reply.ts'
import { checkout } from '../../scripts/harness/sandbox.ts'
import { openTerminal } from '../../scripts/harness/terminal.ts'
import { sandbox } from '../harness/sandbox.ts'
import { files, occurrences, reruns } from './project.ts'

const FIX = 'Trust the last test run; $HOME stays "text".'
const agent = (more = {}) =>
  call('Agent', { description: 'Look', prompt: 'List the files.', run_in_background: false, ...more })
const withoutMarks = (messages) =>
  JSON.parse(JSON.stringify(messages, (key, value) => (key === 'cache_control' ? undefined : value)))

test('a card appears on the repeat that proves it, and a fix typed mid-turn reaches the next request and subagent', async () => {
  const [third, next] = [hold(reruns[2]), hold(bash('ls'))]
  const box = await sandbox({ files, script: { main: [reruns[0], reruns[1], third, next, agent(), 'All finished.'] } })
  const terminal = await openTerminal(box, { columns: 120 })
  await terminal.submit('Tidy up the tax code')
  await box.model.waitFor((request) => request.class === 'main' && request.index === 2)
  expect(await terminal.screen()).not.toContain('Ignore')

  third.release()
  await terminal.waitFor('Ignore')
  await terminal.submit(`/saver fix 1 ${FIX}`)
  await terminal.waitFor('Fix 1 sent')
  next.release()
  await terminal.waitFor('All finished.')

  const requests = box.model.all('main').slice(0, 6)
  expect(requests.map((request) => occurrences(request.text, FIX))).toEqual([0, 0, 0, 0, 1, 1])
  expect(occurrences((await box.model.waitFor('subagent')).text, FIX)).toBe(1)
  for (const [index, request] of requests.slice(1).entries()) {
    expect(request.system).toBe(requests[index].system)
    expect(request.text.startsWith(requests[index].text)).toBe(true)
  }
})

test('a fix reaches a subagent that is already running', async () => {
  const working = hold(bash('ls'))
  const main = [...reruns, agent({ run_in_background: true }), 'Started.']
  const box = await sandbox({ files, script: { main, subagent: [working] } })
  const terminal = await openTerminal(box)
  await terminal.submit('Go')
  await terminal.waitFor('Started.')
  await box.model.waitFor('subagent')
  await terminal.submit(`/saver fix ${FIX}`)
  await terminal.waitFor('Fix 1 sent')
  working.release()
  expect((await box.model.waitFor((request) => request.class === 'subagent' && request.index === 1)).newText).toContain(
    FIX,
  )
})

test("a fix is said again after a compaction and when it is broken, and commands' replies cost no context", async () => {
  const box = await sandbox({
    files,
    script: { main: [...reruns, 'Done.', 'Noted.', 'Later.', 'Fresh.', ...reruns], compaction: () => 'Nothing.' },
  })
  const session = startHeadless(box)
  await session.send('Go')
  expect((await session.send(`/saver fix 1 ${FIX}`)).text).toContain('Fix 1 sent')
  await session.send('/saver debug')
  await session.send('Next')
  await session.send('Later')
  await session.send('/compact')
  await session.send('And on')
  await session.send('Tidy more')
  const requests = box.model.all('main')
  expect(requests[4].text).not.toMatch(/Fix 1 sent|Ledger:/)
  expect(occurrences(requests[4].newText, FIX)).toBe(1)
  expect(occurrences(requests[6].text, FIX)).toBe(1)
  expect(requests.at(-1).text).toContain('That went against')
  expect((await session.send('/saver withdraw 1')).text).toContain('withdrawn')
  await session.send('Last')
  expect(box.model.all('main').at(-1).newText).toContain('withdrew')
})

test('loaded into a session that began without it, longhaul adopts what already happened', async () => {
  const box = await sandbox({ files, plugin: null, script: { main: [...reruns, agent()], subagent: [bash('ls')] } })
  await runHeadless(box, 'Go')
  const { text } = await runHeadless(box, '/saver debug', { args: ['--continue', '--plugin-dir', checkout] })
  expect(text).toContain('1 turn, 7 requests, 5 calls, 1 agent')
  expect(
    (await runHeadless(box, '/saver ignore 1', { args: ['--continue', '--plugin-dir', checkout] })).text,
  ).toContain('Card 1 ignored')
})

test('the model reads the same tool results with longhaul, without it, and when a reducer throws', async () => {
  const main = [...reruns, bash('echo é🙂; exit 3'), call('Grep', { pattern: 'rate' }), 'Done.']
  const conversationWith = async (plugin) => {
    const box = await sandbox({ files, plugin, script: { main } })
    await runHeadless(box, 'Go')
    const blocks = withoutMarks(box.model.all('main').at(-1).messages).flatMap((message) => message.content)
    return blocks
      .filter((block) => block.type === 'tool_result')
      .map(({ content, is_error }) => ({ content, is_error }))
  }
  const broken = join((await sandbox({ plugin: null })).root, 'broken')
  for (const part of ['.claude-plugin/plugin.json', 'hooks'])
    await cp(join(checkout, part), join(broken, part), { recursive: true })
  await cp(join(checkout, 'node_modules'), join(broken, 'node_modules'), { recursive: true })
  const throwing = "export const DETECTORS = [{ habit: 'x', family: 'circles', sight() { throw new Error('broken') } }]"
  await writeFile(join(broken, 'hooks/core/habits/detectors.ts'), throwing)

  const bare = await conversationWith(null)
  expect(bare).toHaveLength(5)
  expect(await conversationWith(checkout)).toEqual(bare)
  expect(await conversationWith(broken)).toEqual(bare)
  const box = await sandbox({ files, plugin: broken, script: { main } })
  const session = startHeadless(box)
  await session.send('Go')
  expect((await session.send('/saver debug')).text).toMatch(/Faults:\s+\w+: broken/)
})

test('a bad /saver line gets the cause, and /clear starts a new ledger', async () => {
  const box = await sandbox({ files, script: { main: reruns } })
  const session = startHeadless(box)
  const replyTo = async (line) => (await session.send(line)).text
  expect(await replyTo('/saver fix')).toContain('There are no cards yet.')
  await session.send('Go')
  expect(await replyTo('/saver fix 4')).toContain('There is no card 4. The cards are: 1.')
  expect(await replyTo('/saver fixx')).toContain('`fixx` is no /saver command')
  await session.send('/clear')
  expect(await replyTo('/saver fix 1')).toContain('There are no cards yet.')
})

test('a tool that longhaul replaces is named once', async () => {
  const hooks = { PreCompact: [{ hooks: [{ type: 'command', command: 'hygiene save --auto --quiet' }] }] }
  const box = await sandbox({ settings: { hooks } })
  const first = await openTerminal(box, { columns: 140 })
  await first.waitFor('novyx-hygiene is still installed')
  await first.exit()
  const second = await openTerminal(box, { columns: 140 })
  await second.submit('Hello')
  await second.waitFor('Done.')
  expect(await second.screen()).not.toContain('novyx-hygiene')
})
