import { cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { handoffOf } from '../../hooks/core/record/render/context.ts'
import { keyOf } from '../../hooks/store/copies.ts'
import { forget } from '../../hooks/store/forget.ts'
import { refusalOf } from '../../hooks/store/sync/remote.ts'
import { serveLoopback } from '../../scripts/harness/loopback.ts'
import { writeFiles } from '../../scripts/harness/sandbox.ts'
import { FIXTURE, filesIn, recordOf, scratch } from '../store/scratch.ts'
import { bareRemote, gitIn, machine } from './machines.ts'

function pair() {
  const remote = bareRemote()
  return { remote, a: machine(remote), b: machine(remote) }
}
const task = (text) => ({ isNamed: true, saved: { task: text, decisions: [], pins: [] } })
const history = (remote) => gitIn(remote, ['log', '--all', '-p'])
async function inTurn(...machines) {
  for (const each of machines) expect((await each.sync()).kind).toBe('synced')
}

test('two machines that save one name at the same time both keep both records', async () => {
  const { a, b, remote } = pair()
  await Promise.all([a.save('auth', task('on a')), b.save('auth', task('on b'))])
  expect((await Promise.all([a.sync(), b.sync()])).map(({ sent }) => sent)).toEqual([1, 1])
  await inTurn(a, b)
  expect([await a.names(), await b.names()]).toEqual([
    ['auth', 'auth@'],
    ['auth', 'auth@'],
  ])
  expect((await a.store.load('auth')).saved.task).toBe('on a')
  expect((await a.sync()).line).toBe(`Synced with \`${remote}\`: nothing new.`)
})

test('sessions of one machine may sync at once, the first time too', async () => {
  const { a, b, remote } = pair()
  const session = async (id) => {
    const own = machine(remote, a.home)
    await own.save(id)
    return (await own.sync()).line
  }
  for (const line of await Promise.all(['1', '2', '3', '4'].map(session))) expect(line).toMatch(/^Synced/)
  await inTurn(a, b)
  expect([await a.names(), await b.names()]).toEqual([
    ['1', '2', '3', '4'],
    ['1@', '2@', '3@', '4@'],
  ])
})

test('many saves between two syncs make one commit, and the latest arrives', async () => {
  const { a, b, remote } = pair()
  await a.save('work', task('turn 0'))
  await inTurn(a, b)
  for (const turn of [1, 2, 3]) await a.save('work', task(`turn ${turn}`))
  await inTurn(a, a, b)
  expect(gitIn(remote, ['rev-list', '--all', '--count'])).toBe('2')
  expect((await b.records()).map(({ saved }) => saved.task)).toEqual(['turn 3'])
})

test('a long history starts again', async () => {
  const { a, remote } = pair()
  await a.save('one')
  await a.sync()
  const ref = gitIn(remote, ['for-each-ref', '--format=%(refname)'])
  const commit = (at) =>
    `commit ${ref}\ncommitter T <t@example.invalid> 1 +0000\ndata 0\n${at === 0 ? `from ${ref}^0\n` : ''}`
  const cache = join(a.storeDir, 'sync/cache.git')
  gitIn(cache, ['fast-import'], { input: Array.from({ length: 200 }, (_, at) => commit(at)).join('\n') })
  gitIn(cache, ['push', remote, ref])
  await a.save('two')
  await inTurn(a)
  expect(gitIn(remote, ['rev-list', '--count', ref])).toBe('1')
  expect(gitIn(remote, ['ls-tree', '-r', ref]).split('\n')).toHaveLength(2)
})

test.for(['a', 'b'])('a record forgotten on machine %s leaves both, and the history, for good', async (where) => {
  const { a, b, remote } = pair()
  await a.save('kept')
  await a.save('private', { ...task('zanzibar'), savedAtMs: Date.now() - 9_000 })
  await inTurn(a, b)
  await a.save('private', { ...task('zanzibar again'), savedAtMs: Date.now() - 5_000 })
  const { id } = (await b.records()).find((record) => record.id.startsWith('private'))
  expect(await (where === 'a' ? forget(a, 'private') : forget(b, id))).toBe(true)
  const late = machine(remote)
  await inTurn(b, a, b, late, a)
  expect([await a.names(), await b.names(), await late.names()]).toEqual([['kept'], ['kept@'], ['kept@']])
  expect(history(remote)).not.toContain('zanzibar')

  await a.save('private', task('a new one'))
  await inTurn(a, b)
  expect(await b.names()).toEqual(['kept@', 'private@'])
})

test("forgetting one machine's record spares another's of the same name", async () => {
  const { a, b } = pair()
  await b.save('auth', { savedAtMs: Date.now() - 5_000 })
  await a.save('auth')
  await inTurn(a, b, a)
  await forget(a, 'auth')
  await inTurn(a, b)
  expect([await a.names(), await b.names()]).toEqual([['auth@'], ['auth']])
})

test('a store that was copied to another machine syncs with its original, and doubles nothing', async () => {
  const { a, b } = pair()
  await a.save('old')
  await a.sync()
  cpSync(a.storeDir, b.storeDir, { recursive: true })
  await Promise.all([a.save('from-a'), b.save('from-b')])
  await inTurn(a, b, a)
  expect([await a.names(), await b.names()]).toEqual([
    ['from-a', 'from-b@', 'old'],
    ['from-a@', 'from-b', 'old'],
  ])
})

test("a remote's own branches stay as they are, and no identity, hook or signing of the user's is used", async () => {
  const { a, remote } = pair()
  const tree = gitIn(remote, ['mktree'])
  gitIn(remote, ['update-ref', 'refs/heads/main', gitIn(remote, ['commit-tree', '-m', 'Theirs', tree])])
  const before = gitIn(remote, ['show-ref', '--heads'])
  await writeFiles(a.home, {
    '.gitconfig': `[user]\nuseConfigOnly=true\n[commit]\ngpgSign=true\n[push]\ngpgSign=true\n[core]\nautocrlf=true\n[includeIf "gitdir:**/cache.git"]\npath=hooks.inc\n`,
    'hooks.inc': `[core]\nhooksPath=${a.home}/hooks\n`,
    'hooks/pre-push': '#!/bin/sh\nexit 1\n',
    'hooks/reference-transaction': '#!/bin/sh\nexit 1\n',
  })
  await a.save('one')
  expect((await a.sync()).sent).toBe(1)
  expect(gitIn(remote, ['show-ref', '--heads'])).toBe(before)
})

test('an unreachable remote loses nothing, and is news once', async () => {
  const { a, b, remote } = pair()
  await a.save('one')
  renameSync(remote, `${remote}-away`)
  const outcomes = [await a.sync(), await a.sync(), await a.sync(), await a.sync()]
  renameSync(`${remote}-away`, remote)
  expect(outcomes.map(({ isNews }) => isNews)).toEqual([false, false, true, false])
  expect(outcomes[0].line).toMatch(/^Sync with .* failed \(never synced.*does not appear to be a git repository.*$/)
  await inTurn(a, b)
  expect(await b.names()).toEqual(['one@'])
})

test('a rejected push still receives, says why, and goes out later', async () => {
  const { a, b, remote } = pair()
  await Promise.all([a.save('from-a'), b.save('from-b')])
  await b.sync()
  await writeFiles(remote, { 'hooks/pre-receive': '#!/bin/sh\necho over quota >&2\nexit 1\n' })
  expect((await a.sync()).line).toMatch(/failed.*over quota/)
  expect(await a.names()).toEqual(['from-a', 'from-b@'])
  rmSync(join(remote, 'hooks/pre-receive'))
  expect((await a.sync()).sent).toBe(1)
})

test('a remote that wants a password fails, and nobody is asked for one', async () => {
  const home = scratch()
  await writeFiles(home, { ask: `#!/bin/sh\ntouch ${home}/asked\n` })
  const server = await serveLoopback((_, response) => response.writeHead(401, { 'www-authenticate': 'Basic' }).end())
  onTestFinished(() => server.close())
  const { line } = await machine(`${server.url}/r.git`, home, { GIT_ASKPASS: `${home}/ask`, no_proxy: '*' }).sync()
  expect(line).toContain('terminal prompts disabled')
  expect(existsSync(`${home}/asked`)).toBe(false)
})

test('only addresses that run no command are taken', () => {
  const good = [
    'git@example.invalid:me/r.git',
    'ssh://git@example.invalid/r',
    'https://example.invalid/a-b',
    '/srv/r',
    'C:\\r',
    '~/r',
  ]
  const bad = [
    '--upload-pack=x',
    '-x',
    'ext::x',
    'fd::3',
    'other://x',
    'ssh://-x/r',
    'me@-x:r',
    'origin',
    './r',
    '/a\nb',
  ]
  expect([...good, ...bad].filter((remote) => refusalOf(remote) === undefined)).toEqual(good)
})

test('what is sent is masked, even if the stored file was not, and holds no held message', async () => {
  const { a, remote } = pair()
  await a.save('one', { ...task('PLACE'), held: ['unsent words'] })
  const [path] = filesIn(join(a.storeDir, 'records'))
  writeFileSync(path, readFileSync(path, 'utf8').replace('PLACE', 'mysql -phunter2secret'))
  await a.sync()
  expect(history(remote)).toContain('mysql -p[secret]')
  expect(history(remote)).not.toMatch(/hunter2|unsent words/)
})

test('a record that is damaged here leaves its last good copy on the remote', async () => {
  const { a, b } = pair()
  await a.save('one', task('good'))
  await a.sync()
  await a.save('one', task('lost'))
  writeFileSync((await a.store.copies('one'))[0].path, '{"format":')
  expect((await a.sync()).line).toMatch(/1 record skipped.*damaged/)
  await b.sync()
  expect((await b.records())[0].saved.task).toBe('good')
})

test('of what another machine offers, only sound records are taken, and none can act here', async () => {
  const { b, remote } = pair()
  const savedAtMs = Date.now()
  const root = FIXTURE.place.worktree
  const facts = { ...FIXTURE.facts, files: [{ seq: 1, editedSeq: 1, path: `${root}/src/tax.ts` }] }
  const text = (id, fields = {}) => JSON.stringify(recordOf(id, { savedAtMs, ...fields }))
  const offer = (id, content, { mode = '100644', atMs = savedAtMs } = {}) =>
    `M ${mode} inline records/0/${keyOf(id)}.1.${atMs}.auto.json\ndata ${Buffer.byteLength(content)}\n${content}\n`
  const pins = { decisions: [], pins: ['Use tabs'] }
  const future = savedAtMs + 9e9
  const offers = [
    offer('good', text('good', { facts, held: ['Ship it'], isUntold: true, saved: pins })),
    offer('cut', text('cut').slice(0, 99)),
    offer('misnamed', text('other')),
    offer('newer', text('newer', { format: 2 })),
    offer('huge', text('huge', task('x'.repeat(3_000_000)))),
    offer('future', text('future', { savedAtMs: future }), { atMs: future }),
    offer('link', text('link'), { mode: '120000' }),
    offer('aged', text('aged', { savedAtMs: 5 }), { atMs: 5 }),
  ]
  const input = `commit refs/longhaul/0123abcd\ncommitter T <t@example.invalid> 1 +0000\ndata 0\n${offers.join('')}`
  gitIn(remote, ['fast-import'], { input })

  expect((await b.sync()).line).toContain('1 record received, 5 records skipped')
  const [record, ...others] = await b.records()
  expect([record.id, others]).toEqual(['good@0123abcd', []])
  expect([record.held, record.isUntold, record.cards, record.saved.pins]).toEqual([undefined, undefined, [], []])
  expect(new Set(record.sessions.map(({ transcript }) => transcript))).toEqual(new Set(['']))
  expect(await b.store.load('good')).toBeUndefined()
  expect((await b.store.list({ kind: 'worktree', place: FIXTURE.place }, 1)).total).toBe(0)
  const told = handoffOf(record, { atMs: savedAtMs, place: FIXTURE.place })
  expect(told).toContain('its edits may not be here')
  expect(told).toContain('`./src/tax.ts`')
  expect(told).toContain('| - Pinned on the other machine: Use tabs')
})

test('ssh is told never to ask', async () => {
  const home = scratch()
  await writeFiles(home, { 'bin/ssh': '#!/bin/sh\necho "$SSH_ASKPASS_REQUIRE $*" >&2\nexit 255\n' })
  const env = { PATH: `${home}/bin:${process.env.PATH}`, GIT_SSH_COMMAND: undefined }
  expect((await machine('git@example.invalid:r.git', home, env).sync()).line).toContain('force -o BatchMode=yes')
})
