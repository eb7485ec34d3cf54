import { readFile } from 'node:fs/promises'
import { expect, test } from 'vitest'
import { runHeadless, startHeadless } from '../../scripts/harness/headless.ts'
import { bash, call, together } from '../../scripts/harness/reply.ts'
import { sandbox } from './sandbox.ts'

test('scripted tool calls run in the project, and their results reach the model and the transcript', async () => {
  const box = await sandbox({
    plugin: null,
    files: { 'a.txt': 'alpha', 'bin/b': '#!/bin/sh\necho beta' },
    script: { main: [together(bash('cat a.txt'), bash('bin/b')), 'Both read.'] },
  })
  const turn = await runHeadless(box, 'Read them')

  expect(turn).toMatchObject({ text: 'Both read.', isError: false })
  expect(box.model.all('main')[1].toolResults).toEqual(['alpha', 'beta'])
  expect(await readFile(box.transcriptPath(turn.sessionId), 'utf8')).toContain('Both read.')
})

test('a session sees its scratch home and none of the variables of its caller', async () => {
  const box = await sandbox({ plugin: null, script: { main: [bash('env')] } })
  await runHeadless(box, 'Show the environment')

  expect(process.env.VITEST).toBe('true')
  expect(box.model.all('main')[1].toolResults[0]).toContain(`HOME=${box.home}`)
  expect(box.model.all('main')[1].toolResults[0]).not.toContain('VITEST')
})

test('a subagent follows its own script', async () => {
  const task = call('Agent', { description: 'Count', prompt: 'Count the files', run_in_background: false })
  const box = await sandbox({ plugin: null, script: { main: [task], subagent: ['There are seven.'] } })
  await runHeadless(box, 'Delegate')

  expect(box.model.all('subagent')[0].text).toContain('Count the files')
  expect(box.model.all('main')[1].toolResults[0]).toContain('There are seven.')
})

test('/compact puts the scripted summary in place, and --continue keeps it', async () => {
  const box = await sandbox({ plugin: null, script: { compaction: ['<summary>We spoke of birds.</summary>'] } })
  const session = startHeadless(box)
  await session.send('Remember the heron')
  await session.send('/compact')
  await session.exit()
  await runHeadless(box, 'Go on', { args: ['--continue'] })

  expect(box.model.all('compaction')[0].text).toContain('Remember the heron')
  expect(box.model.all('main')[1].text).toContain('We spoke of birds.')
  expect(box.model.all('main')[1].text).not.toContain('heron')
})

test('usage grows with the conversation and is read from cache, unless the script sets it', async () => {
  const usage = { contextTokens: 90_000, cacheReadTokens: 0, cacheTtl: '1h' }
  const box = await sandbox({
    plugin: null,
    script: { main: [bash('seq 999'), bash('true'), { text: 'Cold.', usage }] },
  })
  const { events } = await runHeadless(box, 'Count')
  const [first, second, third] = events.filter(({ type }) => type === 'assistant').map(({ message }) => message.usage)

  expect(second.cache_read_input_tokens).toBe(first.cache_creation_input_tokens)
  expect(second.cache_creation_input_tokens).toBeGreaterThan(1000)
  expect(third).toMatchObject({ cache_read_input_tokens: 0, cache_creation: { ephemeral_1h_input_tokens: 90_000 } })
})

test('a server error is retried, and a lasting error ends the turn', async () => {
  const main = ({ index }) => [{ status: 500 }, 'Back.'][index] ?? { status: 400, message: 'No good' }
  const session = startHeadless(await sandbox({ plugin: null, script: { main } }))

  expect(await session.send('One')).toMatchObject({ text: 'Back.', isError: false })
  expect(await session.send('Two')).toMatchObject({ text: expect.stringContaining('No good'), isError: true })
})
