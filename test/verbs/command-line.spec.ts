import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { claudeBinary } from '../../scripts/harness/claude-binary.ts'
import { runHeadless } from '../../scripts/harness/headless.ts'
import { BIN, longhaul } from '../cli/longhaul.ts'
import { sandbox } from '../harness/sandbox.ts'

const withEnv = (box, env) => ({ ...box, env: { ...box.env, ...env } })
const listed = (box, ...args) => JSON.parse(longhaul(box, 'list', '--json', ...args).stdout)
const failure = (status, cause) => ({ status, stderr: expect.stringContaining(cause) })
const asHook = ({ project, env }, input, ...args) =>
  spawnSync(process.execPath, [BIN, ...args], { cwd: project, env, encoding: 'utf8', input: JSON.stringify(input) })

test('a saved task is listed, resumed by the start of its id, scored and forgotten', async () => {
  const box = await sandbox({ plugin: null })
  expect(longhaul(box, 'resume')).toMatchObject(failure(1, 'No earlier record'))
  const { stdout } = longhaul(box, 'save', 'Refactor payments', '-d', 'Use intents', '-d', "Don't break v1")
  expect(stdout).toMatch(/^Saved refactor-payments-\d{4}\. Wrote \.claude\/hygiene\.md\.\n$/)
  expect(readFileSync(join(box.project, '.claude/hygiene.md'), 'utf8')).toContain("> Don't break v1")
  longhaul(box, 'save', 'Refactor: payments!', '--status=- have half', '--no-md')
  expect(listed(box, '-n', '1')).toMatchObject({
    total: 2,
    records: [{ id: expect.stringMatching(/-2$/), status: '- have half' }],
  })
  expect(longhaul(box, 'resume', 'refa')).toMatchObject(failure(1, '2 ids begin with `refa`'))
  expect(longhaul(box, 'score').stdout).toMatch(/A \(95\/100\)\n.*No decisions recorded/)
  longhaul(box, 'forget', listed(box).records[0].id)
  expect(longhaul(box, 'resume', 'refa').stdout).toContain('> Use intents')
})

test("save takes only its own session's facts, and replaces neither a session's record nor another project's", async () => {
  const box = await sandbox()
  const { sessionId } = await runHeadless(box, 'Fix the tax rounding')
  longhaul(box, 'save', 'Outside', '-i', 'outside')
  longhaul(withEnv(box, { CLAUDE_CODE_SESSION_ID: sessionId }), 'save', 'Inside', '-i', 'inside')
  expect(longhaul(box, 'resume', 'outside').stdout).not.toContain('tax rounding')
  expect(longhaul(box, 'resume', 'inside').stdout).toContain('> Fix the tax rounding')
  expect(longhaul(box, 'handoff', box.transcriptPath(sessionId)).stdout).toContain('> Fix the tax rounding')
  expect(longhaul(box, 'save', 'x', '-i', sessionId)).toMatchObject(failure(1, "a session's own record"))
  expect(longhaul({ ...box, project: box.home }, 'save', 'x', '-i', 'inside')).toMatchObject(
    failure(1, 'another project'),
  )
  expect(longhaul(box, 'save', 'Again', '-i', 'inside').stdout).toContain('in place of the earlier record')
})

test('as settings hooks, save --auto and inject carry a session without the plugin', async () => {
  const box = await sandbox({ plugin: null })
  const { sessionId } = await runHeadless(box, 'Never touch prod')
  const input = { session_id: sessionId, transcript_path: box.transcriptPath(sessionId), cwd: box.project }
  expect(asHook(box, input, 'save', '--auto', '--quiet')).toMatchObject({ status: 0, stdout: '', stderr: '' })
  await runHeadless(box, 'Use port 8080', { args: ['--continue'] })
  asHook(box, input, 'save', '--auto')
  const injected = (more) => asHook(box, { ...input, ...more }, 'inject').stdout
  expect(injected({ source: 'compact' }).match(/> .*/g).toSorted()).toEqual(['> Never touch prod', '> Use port 8080'])
  expect(injected({ source: 'compact', session_id: 'another' })).toBe('')
  expect(injected({ source: 'clear', session_id: 'next' })).toContain('background on a conversation')
  expect(injected({ source: 'resume' })).toBe('')
  expect(await box.run('git', ['status', '--porcelain'])).toBe('')
  expect(asHook(box, [], 'save', '--auto')).toMatchObject(failure(1, "not a Claude Code hook's JSON"))
})

test('a link is not written through, and a damaged record is named and can be forgotten', async () => {
  const box = await sandbox({ plugin: null, files: { 'mine.txt': 'mine' } })
  mkdirSync(join(box.project, '.claude'))
  symlinkSync('../mine.txt', join(box.project, '.claude/hygiene.md'))
  expect(longhaul(box, 'save', 'Tax', '-i', 'tax')).toMatchObject({
    ...failure(1, 'symbolic link'),
    stdout: 'Saved tax.\n',
  })
  expect(readFileSync(join(box.project, 'mine.txt'), 'utf8')).toBe('mine')
  const records = join(box.home, '.claude/longhaul/records')
  writeFileSync(
    join(
      records,
      readdirSync(records, { recursive: true }).find((name) => name.endsWith('.json')),
    ),
    '{',
  )
  expect(longhaul(box, 'list')).toMatchObject(failure(1, 'it is damaged'))
  expect(longhaul(box, 'forget', 'tax').status).toBe(0)
  expect(listed(box)).toEqual({ records: [], total: 0, problems: [] })
})

test('config keeps the sync remote, and wrong usage exits with 2', async () => {
  const box = await sandbox({ plugin: null })
  longhaul(box, 'config', 'set', 'sync_remote', '../records.git')
  expect(longhaul(box, 'config', 'show').stdout).toContain(`sync_remote  ${box.root}/records.git\n`)
  expect(longhaul(box, 'config', 'unset', 'sync_remote').stdout).toContain('(not set)')
  expect(longhaul(box, 'config', 'set', 'sync_remote', 'ftp://example.invalid/r')).toMatchObject(
    failure(2, 'transport'),
  )
  expect(longhaul(box, 'config', 'set', 'api_key', 'x')).toMatchObject(failure(2, 'config set sync_remote'))
  expect(longhaul(box, 'config', 'set', 'sync_remote', 'https://me:hunter2pass@example.invalid/r')).toMatchObject(
    failure(2, 'holds a secret'),
  )
  for (const args of [['save'], ['save', 'x', '-s', '- have half'], ['list', '-n', '0'], ['forget'], ['handoff']])
    expect(longhaul(box, ...args).status, args.join(' ')).toBe(2)
})

test.each([
  ['local', []],
  ['user', ['--user']],
])('install and uninstall go through claude, in %s scope', async (scope, flags) => {
  const box = await sandbox({ plugin: null })
  const withClaude = withEnv(box, { PATH: dirname(claudeBinary) + delimiter + box.env.PATH })
  const plugins = async () =>
    JSON.parse(await box.claude('plugin', 'list', '--json')).filter(({ id }) => id.startsWith('longhaul@'))
  expect(longhaul(withEnv(box, { PATH: box.root }), 'install')).toMatchObject(failure(1, '`claude` is not on PATH'))
  expect(longhaul(withClaude, 'install', ...flags)).toMatchObject({ status: 0 })
  expect(await plugins()).toMatchObject([{ id: 'longhaul@longhaul', scope }])
  expect((await runHeadless(box, '/saver carry')).text).toContain('Nothing to carry yet.')
  expect(longhaul(withClaude, 'uninstall', ...flags)).toMatchObject({ status: 0 })
  expect(await plugins()).toEqual([])
})

test('install refuses a Claude Code that is too old, in one line', async () => {
  const box = await sandbox({ plugin: null, files: { 'bin/claude': '#!/bin/sh\necho "2.1.49 (Claude Code)"\n' } })
  const old = withEnv(box, { PATH: `${box.project}/bin` })
  expect(longhaul(old, 'install')).toMatchObject(failure(1, 'Claude Code 2.1.49 is too old, and 2.1.350 or later'))
})
