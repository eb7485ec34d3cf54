import { readFileSync, writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { NO_FACTS } from '../../hooks/core/record/facts.ts'
import { NOTHING_SAVED } from '../../hooks/core/record/record.ts'
import { forget } from '../../hooks/store/forget.ts'
import { find } from '../../hooks/store/search/find.ts'
import { findByMeaning } from '../../hooks/store/search/meaning.ts'
import { refreshIndex } from '../../hooks/store/search/record-index.ts'
import { Segment, segmentText } from '../../hooks/store/search/segment.ts'
import { FIXTURE, filesIn } from '../store/scratch.ts'
import { machine } from '../sync/machines.ts'

const ALL = { scope: { kind: 'all' }, limit: 5 }

function library() {
  const ports = machine()
  const found = async (words, more = {}) => find(ports.store, await refreshIndex(ports), { ...ALL, words, ...more })
  const add = (id, texts, fields = {}) => {
    const messages = texts.map((text, seq) => ({ seq, text, via: 'prompt', state: 'answered' }))
    const bare = { sessions: [{ id, transcript: '' }], notes: undefined, git: undefined, saved: NOTHING_SAVED }
    return ports.save(id, { ...bare, facts: { ...NO_FACTS, messages }, ...fields })
  }
  const ids = async (words, more) => (await found(words, more)).map(({ record }) => record.id)
  return { ports, add, found, ids, indexFiles: () => filesIn(`${ports.storeDir}/index`) }
}

test.for([
  ['retrying webhook', 'webhooks'],
  ['src/billing/tax-rate.ts', 'path'],
  ['parse header', 'identifier'],
  ['請求書', 'japanese'],
  ['resume', 'accents'],
  ['idempot', 'webhooks'],
])('%s finds its record first, with a passage', async ([words, id]) => {
  const { add, found } = library()
  const texts = {
    webhooks: 'Make webhook retries idempotent',
    path: 'Look at src/billing/tax-rate.ts',
    identifier: 'Why does parseHttpHeader throw?',
    japanese: '先月の請求書を直してください',
    accents: 'Corrige le résumé',
  }
  for (const [name, text] of Object.entries(texts)) await add(name, ['Look in src', text])
  expect((await found(words))[0]).toMatchObject({ record: { id }, passage: texts[id] })
})

test('a project sees only its own records', async () => {
  const { add, ids } = library()
  await add('here', ['Fix the cache'])
  await add('there', ['Fix the cache, the cache'], { place: { ...FIXTURE.place, project: 'other' } })
  expect(await ids('cache', { scope: { kind: 'project', place: FIXTURE.place } })).toEqual(['here'])
  expect(await ids('cache')).toEqual(['there', 'here'])
})

test('a lineage is one result, its latest record, and work after a /clear is another', async () => {
  const { add, found } = library()
  const sessions = [{ id: 'first', transcript: '' }]
  await add('first', ['Fix the cache'], { sessions, savedAtMs: 1 })
  await add('second', ['Fix the cache', 'Go'], { sessions, savedAtMs: 2 })
  await add('cleared', ['Now document how to turn off the cache in development'], { sessions, savedAtMs: 3 })
  expect((await found('cache')).map(({ record, others }) => [record.id, others])).toEqual([
    ['second', 1],
    ['cleared', 0],
  ])
})

test('the index follows each save, reads only what changed, and stays a few files', async () => {
  const { add, ids, ports, indexFiles } = library()
  for (let number = 0; number < 50; number++) {
    await add(`s${number}`, [`topic${number}x`])
    await refreshIndex(ports)
  }
  await add('s3', ['replaced'])
  const read = []
  const open = ports.store.open.bind(ports.store)
  ports.store.open = (copies) => read.push(copies) && open(copies)
  await refreshIndex(ports)
  expect(read).toHaveLength(1)
  expect([await ids('topic3x'), await ids('replaced'), await ids('topic4x')]).toEqual([[], ['s3'], ['s4']])
  expect(indexFiles()).toHaveLength(1)
})

test('a forgotten record leaves no word anywhere in the store', async () => {
  const { add, ids, ports } = library()
  await Promise.all([add('private', ['zanzibar']), add('kept', ['harbour'])])
  expect(await ids('zanzibar')).toEqual(['private'])
  await forget(ports, 'private')
  expect(filesIn(ports.storeDir).filter((path) => readFileSync(path, 'utf8').includes('zanzibar'))).toEqual([])
  expect(await ids('harbour')).toEqual(['kept'])
})

test('a cut index, two builders at once and a damaged record hide nothing else', async () => {
  const { add, ids, ports, indexFiles } = library()
  await Promise.all([add('one', ['harbour']), add('bad', ['harbour'])])
  writeFileSync((await ports.store.copies('bad'))[0].path, '{')
  const [index] = await Promise.all([refreshIndex(ports), refreshIndex(ports)])
  expect(index.problems.map(({ fault }) => fault)).toEqual(['damaged'])
  expect(await ids('harbour')).toEqual(['one'])
  for (const path of indexFiles()) writeFileSync(path, readFileSync(path, 'utf8').slice(0, -4))
  expect(await ids('harbour')).toEqual(['one'])
})

test('with no time left, the records that are not indexed are counted', async () => {
  const { add, ports } = library()
  await add('one', ['harbour'])
  expect((await refreshIndex(ports, () => false)).waiting).toBe(1)
})

test('a segment finds exactly the members that hold a term', () => {
  const term = fc.string({ unit: fc.constantFrom('a', 'b', '1', 'é', '税', '𠮷'), minLength: 1, maxLength: 3 })
  const property = fc.property(fc.array(fc.array(term), { minLength: 1 }), term, (lists, other) => {
    const documents = lists.map((terms, at) => ({
      copy: `c${at}`,
      lineage: 'l',
      length: 1,
      counts: new Map(terms.map((each) => [each, 1])),
    }))
    const segment = Segment.of(segmentText(documents))
    expect(segment.documents(segment.members)).toEqual(documents)
    for (const sought of [other, ...lists.flat()]) {
      const holders = []
      segment.find(`${sought}\t`, ({ copy }) => holders.push(copy))
      expect(holders).toEqual(documents.filter(({ counts }) => counts.has(sought)).map(({ copy }) => copy))
    }
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

test.for([
  {
    replies: ['{"words":["invoice"]}', '```json\n{"best":[2,2,99,0]}\n```'],
    ids: ['invoices', 'billing'],
    by: 'meaning',
  },
  { replies: ['{"words":["invoice"]}', 'Sorry'], ids: ['billing', 'invoices'], by: 'meaning' },
  { replies: ['{"words":7}'], ids: ['billing'], by: 'words' },
  { replies: [undefined], ids: ['billing'], by: 'words' },
])('a model that replies $replies gives $ids', async ({ replies, ids, by }) => {
  const { add, ports } = library()
  await Promise.all([add('billing', ['Open the billing page']), add('invoices', ['Round the invoices'])])
  let asked = 0
  const ask = async () => replies[asked++]
  const findings = await findByMeaning(ports.store, await refreshIndex(ports), { ...ALL, words: 'billing' }, ask)
  expect([findings.found.map(({ record }) => record.id), findings.by, asked]).toEqual([ids, by, replies.length])
})
