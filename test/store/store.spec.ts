import { cpSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { relative } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { DAY_MS } from '../../hooks/core/amounts.ts'
import { BOUNDS } from '../../hooks/store/retention.ts'
import { Store } from '../../hooks/store/store.ts'
import { nodeDisk } from '../../scripts/cli/disk.ts'
import { FIXTURE, filesIn, recordOf, scratch } from './scratch.ts'

const ALL = { kind: 'all' }
const idsIn = async (store, scope = ALL, limit = 100) => (await store.list(scope, limit)).records.map(({ id }) => id)

function opened(disk = {}) {
  const dir = scratch()
  return { dir, store: new Store({ ...nodeDisk, ...disk }, dir), other: new Store(nodeDisk, dir) }
}

test.each(['record', 'handover'])(
  'the %s fixture of format 1 opens, by its id and its place, with every field',
  async (kind) => {
    const fixture = new URL(`../fixtures/format-1/${kind}.json`, import.meta.url)
    const { dir, store } = opened()
    const name = '4/4e79a48824d3ab21.1.1767225600000.86ee78b8db4d2099.8a9a77d7042b45c4.named.d272eeb7.json'
    cpSync(fixture, `${dir}/records/${name}`)

    expect(await store.load(FIXTURE.id)).toMatchObject(JSON.parse(readFileSync(fixture, 'utf8')))
    expect(await idsIn(store, { kind: 'worktree', place: FIXTURE.place })).toEqual([FIXTURE.id])
  },
)

test('two sessions in a folder, a sibling worktree and a repository of the same name each see their own', async () => {
  const { store } = opened()
  const { place } = FIXTURE
  await store.save(recordOf('a', { savedAtMs: 1 }))
  await store.save(recordOf('b', { savedAtMs: 4 }))
  await store.save(recordOf('sibling', { savedAtMs: 3, place: { ...place, worktree: '/home/ann/shop-2' } }))
  await store.save(recordOf('namesake', { savedAtMs: 2, place: { ...place, project: 'example.com/bob/shop' } }))

  expect((await store.load('a')).savedAtMs).toBe(1)
  expect(await idsIn(store, { kind: 'worktree', place })).toEqual(['b', 'a'])
  expect(await idsIn(store, { kind: 'project', place })).toEqual(['b', 'sibling', 'a'])
  expect(await idsIn(store)).toEqual(['b', 'sibling', 'namesake', 'a'])
})

test('a list reads only the records that it shows', async () => {
  const reads = []
  const { store, other } = opened({ read: (path) => reads.push(path) && nodeDisk.read(path) })
  for (let n = 0; n < 20; n++) await other.save(recordOf(`r${n}`, { savedAtMs: n }))

  expect(await store.list(ALL, 2)).toMatchObject({ records: [{ id: 'r19' }, { id: 'r18' }], total: 20 })
  expect(reads).toHaveLength(2)
})

test('any id stays text, apart from every other', async () => {
  const { dir, store } = opened()
  const ids = ['../x', 'CON', 'con', 'a/b', 'a\\b', '', '.', '作業 🎉', 'x'.repeat(1_000)]
  for (const id of ids) await store.save(recordOf(id))

  for (const id of ids) expect((await store.load(id)).id).toBe(id)
  for (const file of filesIn(dir)) expect(relative(dir, file)).toMatch(/^records.[\da-f].[\da-z.]{1,100}$/)
})

test('a secret in any string is never written', async () => {
  const { dir, store } = opened()
  const token = `ghp_${'a1B2'.repeat(9)}`
  await store.save(recordOf(token, { notes: { seq: 1, atMs: 1, next: `use ${token}` } }))

  expect(
    filesIn(dir)
      .map((file) => file + readFileSync(file, 'utf8'))
      .join(),
  ).not.toContain(token)
  expect((await store.load(token)).notes.next).toBe('use [secret]')
})

test('while eight sessions save 200 times, a reader always finds a whole record', async () => {
  const { dir, store } = opened()
  const save = (session, id, n) => session.save(recordOf(id, { savedAtMs: Date.now(), contextShare: n }))
  await save(store, 'shared', 0)
  await Promise.all(
    [...'abcdefgh'].map(async (id) => {
      const session = new Store(nodeDisk, dir)
      for (let n = 1; n <= 25; n++) {
        await Promise.all([save(session, id, n), save(session, 'shared', n)])
        expect((await store.load('shared')).facts).toMatchObject(FIXTURE.facts)
        expect((await store.load(id)).contextShare).toBe(n)
      }
    }),
  )

  expect(await store.list(ALL, 100)).toMatchObject({ problems: [], total: 9 })
})

test('a write cut in half leaves the last good copy, and its draft is cleared a day later', async () => {
  const write = (path, text) => nodeDisk.write(path, text.slice(0, 99)).then(() => Promise.reject(new Error('ENOSPC')))
  const { dir, store, other } = opened({ write })
  await other.save(recordOf('a', { isNamed: true, contextShare: 0.1 }))

  await expect(store.save(recordOf('a', { contextShare: 0.2 }))).rejects.toThrow('ENOSPC')
  expect((await store.load('a')).contextShare).toBe(0.1)
  await store.prune(Date.now() + 2 * DAY_MS)
  expect(filesIn(dir)).toHaveLength(1)
})

test('a damaged copy gives way to the one before, and with none left the error names the file', async () => {
  const { dir, store } = opened()
  for (const contextShare of [0.1, 0.2]) await store.save(recordOf('a', { contextShare }))
  const [first, second] = filesIn(dir)

  truncateSync(second, 100)
  expect((await store.load('a')).contextShare).toBe(0.1)
  writeFileSync(first, JSON.stringify(recordOf('a', { saved: 7 })))
  await expect(store.load('a')).rejects.toThrow(`${second}: it is damaged`)
  expect((await store.list(ALL, 5)).problems[1].message).toContain('saved should be of type object')
})

test('a file that cannot be read is an error, and is not pruned', async () => {
  const { store, other } = opened({ read: () => Promise.reject(new Error('EACCES')) })
  await other.save(recordOf('a', { savedAtMs: 0 }))

  await expect(store.load('a')).rejects.toThrow(/\.json: EACCES/)
  expect(await store.prune(Date.now())).toBe(0)
})

test('a newer format is refused, and neither saved over nor pruned', async () => {
  const { dir, store, other } = opened()
  await other.save(recordOf('a', { savedAtMs: 0 }))
  const [file] = filesIn(dir)
  writeFileSync(file, '{"format":2}')

  await expect(store.load('a')).rejects.toThrow('format 2')
  await expect(store.save(recordOf('a'))).rejects.toThrow('Update longhaul')
  await store.prune(Date.now() + 999 * DAY_MS)
  expect(filesIn(dir)).toEqual([file])
})

test('a record that would not open again is not saved', async () => {
  const { dir, store } = opened()

  await expect(store.save(recordOf('a', { savedAtMs: Number.NaN }))).rejects.toThrow('savedAtMs')
  expect(filesIn(dir)).toEqual([])
})

test('saves far apart leave two copies, and a record at rest keeps one', async () => {
  const { dir, store } = opened()
  for (let n = 1; n <= 5; n++) await store.save(recordOf('a', { savedAtMs: Date.now() + DAY_MS, contextShare: n }))
  expect(filesIn(dir)).toHaveLength(2)

  await store.prune(Date.now() + 2 * DAY_MS)
  expect(filesIn(dir)).toHaveLength(1)
  expect((await store.load('a')).contextShare).toBe(5)
})

test.each([
  ['age', { maxAgeMs: 2.5 * DAY_MS }],
  ['count', { maxRecords: 2 }],
  ['size', { maxBytes: 2.5 * JSON.stringify(FIXTURE).length }],
])('pruning by %s takes the oldest, and never a named record', async (_, bound) => {
  const { store } = opened()
  await store.save(recordOf('named', { savedAtMs: 0, isNamed: true }))
  for (const day of [1, 2, 3, 4]) await store.save(recordOf(`day ${day}`, { savedAtMs: day * DAY_MS }))

  expect(await store.prune(5 * DAY_MS, { ...BOUNDS, ...bound })).toBe(2)
  expect(await idsIn(store)).toEqual(['day 4', 'day 3', 'named'])
})

test('after any saves and forgettings, whatever the clock does, the store agrees with a map', async () => {
  const ids = ['a', 'A', '../a', 'é']
  const move = fc.tuple(fc.constantFrom(...ids), fc.option(fc.nat(), { freq: 4 }), fc.boolean())
  await fc.assert(
    fc.asyncProperty(fc.array(move, { maxLength: 20 }), async (moves) => {
      const { store, other } = opened()
      const model = new Map()
      for (const [id, seconds, isOther] of moves) {
        const session = isOther ? other : store
        if (seconds === null) expect(await session.forget(id)).toBe(model.delete(id))
        else model.set(id, await session.save(recordOf(id, { savedAtMs: seconds * 1_000 })))
      }
      for (const id of ids) expect(await store.load(id)).toEqual(model.get(id))
      expect((await idsIn(store)).sort()).toEqual([...model.keys()].sort())
    }),
    { seed: 3, numRuns: 30 },
  )
})
