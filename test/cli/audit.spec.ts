import { execFileSync, spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { cellsOf } from '../../hooks/view/cells.ts'
import manifest from '../../package.json' with { type: 'json' }
import { runHeadless } from '../../scripts/harness/headless.ts'
import { bash } from '../../scripts/harness/reply.ts'
import { checkout, openSandbox } from '../../scripts/harness/sandbox.ts'
import { files } from '../host/project.ts'
import { BIN, longhaul } from './longhaul.ts'

const IDS = ['toolu_a', 'toolu_b', 'toolu_c']
const runs = IDS.map((id) => ({ calls: [{ ...bash('npm test -- 税率🎉').calls[0], id }] }))
let box
let path
let text

beforeAll(async () => {
  execFileSync('npm', ['run', '--silent', 'build'], { cwd: checkout })
  box = await openSandbox({
    plugin: null,
    files: { ...files, '.npmrc': 'update-notifier=false\n' },
    script: { main: runs },
  })
  path = box.transcriptPath((await runHeadless(box, 'Go on')).sessionId)
  text = readFileSync(path, 'utf8')
})
afterAll(() => box.close())

function saved(name, content) {
  writeFileSync(join(box.project, name), content)
  return name
}

const sessionsOf = ({ stdout }) => JSON.parse(stdout).sessions

test("with no file it audits this project's sessions", () => {
  const run = longhaul(box, 'audit', '--json')
  expect([run.status, run.stderr]).toEqual([0, ''])
  expect(sessionsOf(run)).toMatchObject([
    {
      path,
      damagedLines: 0,
      totals: { turns: 1, requests: 4, calls: 3 },
      findings: [{ habit: 'rerun', calls: IDS, sightings: 2, fix: expect.stringContaining('npm test') }],
    },
  ])
})

test('it finds the folder that Claude Code names after a long path, under CLAUDE_CONFIG_DIR', async () => {
  const project = join(box.root, '設計 é', 'deep.'.repeat(45))
  mkdirSync(project, { recursive: true })
  const elsewhere = { ...box, project, env: { ...box.env, CLAUDE_CONFIG_DIR: join(box.root, 'config') } }
  expect(longhaul(elsewhere, 'audit')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no session was recorded'),
  })
  const { sessionId } = await runHeadless(elsewhere, 'Hello')
  expect(sessionsOf(longhaul(elsewhere, 'audit', '--json'))).toMatchObject([{ sessionId }])
})

test('in a pipe it draws plain, aligned text', () => {
  const { stdout, stderr } = longhaul(box, 'audit')
  expect(stdout).toMatch(/1 card ─.*Claude keeps running.*Context ─.*█.*Where it went.*1 card in 1 session/s)
  expect(stdout.replaceAll('\n', '') + stderr).not.toMatch(/\p{Control}/u)
  const boxed = stdout.split('\n').filter((line) => /^[╭│╰]/.test(line))
  expect(boxed.join()).toContain('税率🎉')
  expect(new Set(boxed.map(cellsOf))).toEqual(new Set([80]))
})

test('a reader that closes the pipe causes no error', () => {
  const script = 'set -o pipefail; "$@" | true'
  const run = spawnSync('bash', ['-c', script, '-', process.execPath, BIN, 'audit', path], {
    env: box.env,
    encoding: 'utf8',
  })
  expect([run.status, run.stderr]).toEqual([0, ''])
})

test('gzip, a BOM, CRLF and a damaged line change no finding, and paths stay as given', () => {
  const names = [
    saved('a.jsonl.gz', gzipSync(text)),
    saved('b.jsonl', `\ufeff${text.replaceAll('\n', '\r\n\r\n')}{"cut`),
  ]
  expect(sessionsOf(longhaul(box, 'audit', ...names, '--json'))).toMatchObject([
    { path: 'a.jsonl.gz', damagedLines: 0, findings: [{ calls: IDS }] },
    { path: 'b.jsonl', damagedLines: 1, findings: [{ calls: IDS }] },
  ])
})

test.each([
  ['missing.jsonl', undefined, 'no such file or directory'],
  ['empty.jsonl', '', 'the file is empty'],
  ['bad.jsonl.gz', 'plain', 'damaged gzip (incorrect header check)'],
  ['notes.txt', 'Dear diary\n', 'not a Claude Code transcript (no line is one of its JSON rows)'],
  ['other.jsonl', '{"type":"Feature"}\n', 'no Claude Code conversation in it (no prompt and no reply)'],
  ['src', undefined, 'no transcript (*.jsonl) in this folder'],
])('%s gets one line, and the other file is still audited', (name, content, cause) => {
  const run = longhaul(box, 'audit', content === undefined ? name : saved(name, content), path, '--json')
  expect([run.status, run.stderr]).toEqual([1, `longhaul: ${name}: ${cause}\n`])
  expect(sessionsOf(run)).toMatchObject([{ path }])
})

test("a folder means its sessions, without Claude Code's stubs and subagents", () => {
  cpSync(path, join(box.project, 'kept/one.jsonl'))
  saved('kept/stub.jsonl', '{"type":"summary"}\n')
  saved('kept/agent-1.jsonl', '')
  const run = longhaul(box, 'audit', 'kept', '--json')
  expect([run.status, sessionsOf(run).map((session) => session.path)]).toEqual([0, ['kept/one.jsonl']])
})

test('a folder of projects means the sessions of each', () => {
  expect(sessionsOf(longhaul(box, 'audit', join(box.home, '.claude/projects'), '--json'))).toMatchObject([{ path }])
})

test("what the session's CLAUDE.md asks for is no finding", () => {
  const project = join(box.root, 'ordered')
  mkdirSync(project)
  writeFileSync(join(project, 'CLAUDE.md'), 'The tests are flaky: always run `npm test` three times in a row.\n')
  const name = saved('ordered.jsonl', text.replaceAll(box.project, project))
  expect(sessionsOf(longhaul(box, 'audit', name, '--json'))).toMatchObject([{ findings: [] }])
})

test.each([
  [['--version'], 0, 'stdout', manifest.version],
  [['--help'], 0, 'stdout', 'audit '],
  [['audit', '-h'], 0, 'stdout', 'Usage: longhaul audit'],
  [[], 2, 'stderr', 'Usage: longhaul COMMAND'],
  [['constructor'], 2, 'stderr', '`constructor` is no command'],
  [['audit', '--jsno'], 2, 'stderr', "Unknown option '--jsno'\n"],
])('longhaul %j exits with %i', (args, status, stream, part) => {
  expect(longhaul(box, ...args)).toMatchObject({ status, [stream]: expect.stringContaining(part) })
})

test('a habit of two sessions in one project is a rule worth writing, and a copy of one session is not', () => {
  const projectsOf = (content) =>
    JSON.parse(longhaul(box, 'audit', path, saved('again.jsonl', content), '--json').stdout).projects
  expect(projectsOf(text)).toMatchObject([{ sessions: 2, habits: [], rules: [] }])
  expect(projectsOf(text.replaceAll('toolu_', 'toolu_2'))).toMatchObject([
    { habits: [{ habit: 'rerun', sessions: 2, sightings: 4 }], rules: [{ text: expect.stringContaining('npm test') }] },
  ])
  expect(longhaul(box, 'audit', path, 'again.jsonl').stdout).toMatch(/Rules worth writing.*in 2 sessions/s)
})

test('handovers are simulated on the window that is given, and a bad one is refused', () => {
  expect(sessionsOf(longhaul(box, 'audit', '--json', '--window', '1M', '--in-turn'))).toMatchObject([
    { handovers: [], simulated: { windowTokens: 1_000_000 } },
  ])
  expect(longhaul(box, 'audit', '--window', '200')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('from 100k'),
  })
})
