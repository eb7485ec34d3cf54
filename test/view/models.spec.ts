import { expect, test } from 'vitest'
import { INITIAL } from '../../hooks/core/state.ts'
import { step } from '../../hooks/core/step.ts'
import { cellsIn } from '../../hooks/view/line.ts'
import { bandViewOf } from '../../hooks/view/model/band.ts'
import { callLines, cardsViewOf } from '../../hooks/view/model/cards.ts'
import { contextViewOf } from '../../hooks/view/model/context.ts'
import { paneViewOf } from '../../hooks/view/model/pane.ts'
import { ownNotesOf } from '../../hooks/view/model/savings.ts'
import { topicOf } from '../../hooks/view/record-texts.ts'
import { sampleState } from '../../hooks/view/sample.ts'
import { answer, bash, inAgent, play, read, say, times } from '../scene.ts'

const sample = sampleState()
const said = (line) => line.map(({ text }) => text).join('')
const after = (state, ...intents) => intents.reduce((each, intent) => step(each, { ...intent, atMs: 0 }).state, state)
const keysOf = ({ controls }) => controls.map(({ hotkey, label }) => `${hotkey} ${label}`)
const paneAt = (state, columns, rows = 40) => paneViewOf(state, { columns, rows, marginCells: 0, content: 'session' })
const pick = (kind, card) => ({ kind: 'pane-turned', to: { kind, card } })
const [ignore2, ignore3] = [2, 3].map((card) => ({ kind: 'ignore', card }))

test('the band shows the oldest open card, on keys that no numbered answer uses', () => {
  const band = bandViewOf(sample, 165, 0)
  expect(said(band.text)).toBe('◉ Claude keeps running the whole suite after one-file edits  5× · 12m · 18k tokens')
  expect(keysOf(band)).toEqual(['7 Fix', '8 Fix…', '9 Ignore', '0 Pane +1'])
  expect(band.controls[0].intent).toEqual({ kind: 'fix', card: 2 })
})

test('a narrow band gives up figures and a key before the title', () => {
  const band = bandViewOf(sample, 55, 0)
  expect(said(band.text)).toBe('◉ Keeps running the whole suite after one-file edits')
  expect(keysOf(band)).toEqual(['7 Fix', '9 Ignore', '0 +1'])
})

test('a narrow band drops an example whole, and does not cut it', () => {
  const { state } = play(times(3, () => read('src/shipping.js')))
  expect(said(bandViewOf(state, 85, 0).text)).toBe('◉ Keeps reading lines that it already has')
})

test('with no open card the band shows savings, else stays quiet, and has no key', () => {
  const [saving, quiet] = [bandViewOf(after(sample, ignore2, ignore3), 95), bandViewOf(INITIAL, 95, 0)]
  expect(said(saving.text)).toBe('✓ longhaul saved 1m, 3.6k tokens, ~$0.18 net · context 62% · /saver')
  expect(said(quiet.text)).toBe('○ longhaul · /saver')
  expect([...saving.controls, ...quiet.controls]).toEqual([])
})

test('a card names a subagent only when the main conversation had no part in it', () => {
  const reruns = times(3, () => bash('npm test'))
  const byAgent = [say('Go'), inAgent('a1', say('Check.'), reruns)]
  const titles = (...beats) => {
    const { state } = play(beats)
    return [bandViewOf(state, 165, 0).text.slice(1), paneAt(state, 80).cards.cards[0].title].map(said)
  }
  expect(titles(byAgent)).toEqual(Array(2).fill(expect.stringMatching(/^A subagent keeps running npm test/)))
  expect(titles(byAgent, reruns)).toEqual(Array(2).fill(expect.stringMatching(/^Claude keeps running npm test/)))
})

test.each([
  [['Move the tax code to cents', 'Now round the invoice totals', 'yes, go on'], 'Now round the invoice totals'],
  [['はじめて', '請求書の合計を丸めてください', 'はい'], '請求書の合計を丸めてください'],
  [['Merge them', 'again'], 'Merge them'],
])('a record is not listed under a short reply (%#)', (prompts, topic) => {
  expect(topicOf(play(prompts.map((text) => [say(text), answer()])).state.carry)).toBe(topic)
})

test('a card gives how often, time, context and its share of the cost', () => {
  expect(said(paneAt(sample, 80).cards.cards[0].cost)).toBe("5× · 12m · 18k tokens · ~$0.80, 9% of the session's cost")
})

test.each([
  [30, 'boxed', ['current', 'waiting']],
  [10, 'boxed', ['current', 'folded']],
  [6, 'bare', ['current', 'folded']],
])('in %i rows every open card has a place', (rows, frame, forms) => {
  const view = cardsViewOf(sample, { columns: 56, rows })
  expect([view.frame, view.cards.map(({ form }) => form)]).toEqual([frame, forms])
})

test('the picked card takes the keys of the pane and the band, until it is decided', () => {
  const picked = after(sample, pick('picked', 3))
  expect(paneAt(picked, 80).cards.cards.map(keysOf)).toEqual([['2 Select'], ['f Fix', 'e Fix…', 'x Ignore', 'i Calls']])
  expect(bandViewOf(picked, 95, 0).controls[0].intent.card).toBe(3)
  expect(bandViewOf(after(picked, ignore3), 95, 0).controls[0].intent.card).toBe(2)
})

test('deciding another card leaves a rewording open', () => {
  const [card] = paneAt(after(sample, pick('rewording', 3), ignore2), 80).cards.cards
  expect(card).toMatchObject({ form: 'rewording', draft: 'Use the copy that is already in your context.' })
})

test('a decision says what became of the fix, and a withdrawn one keeps its saving', () => {
  const [fixed] = paneAt(sample, 80).decisions
  expect(fixed.details.map(said)).toEqual(['sent ×3 · obeyed 4× · saved 1m, 3.6k tokens, ~$0.24'])
  const [withdrawn] = paneAt(after(sample, fixed.control.intent), 80).decisions
  expect([withdrawn.control.label, ...withdrawn.details.map(said)]).toEqual(['Fix', 'saved 1m, 3.6k tokens, ~$0.24'])
})

test.each([40, 80])('calls with Japanese paths, emoji and colour codes line up at %i columns', (columns) => {
  const labels = [`Read ${'設計/'.repeat(30)}図.md`, `echo ${'🎉'.repeat(60)}`, '\x1b[31mnpm\x1b[0m test']
  const cost = { ms: 150_000, tokens: 4_100, usd: 12.5 }
  const lines = callLines(
    labels.map((label, index) => ({ id: `call-${index}`, label, cost, isInAgent: index === 1 })),
    { columns, rows: 9 },
  )
  expect(lines.map(cellsIn)).toEqual([columns, columns, columns])
  expect(said(lines[2])).toMatch(/^npm test +2m 30s {2}4\.1k ~\$12\.50$/)
})

test('the curve marks each compaction and handover where it came, at any width', () => {
  const points = [
    { tokens: 50 },
    { tokens: 100 },
    { tokens: 25, reset: 'compaction' },
    { tokens: 13, reset: 'handover' },
  ]
  const ledger = { ...INITIAL.ledger, curve: { points: points.map((point) => ({ ...point, requests: 1 })) } }
  expect(contextViewOf(ledger, 13).chart.map(said)).toEqual([
    ' 100   ██    ',
    '     ▄▄██    ',
    '     ████▆▆▄▄',
    '         ▲ ◆ ',
  ])
  expect(said(contextViewOf(sample.ledger, 20).chart.at(-1)).trim()).toBe('▲')
})

test('the figures name cold caches and the fixed overhead, and go beside the cards only when there is room', () => {
  expect(paneAt(sample, 56).spending.notes.map(said)).toEqual([
    'Cold cache: 1 request wrote 121k tokens again, ~$0.70',
    'In every request: 3.1k tokens of memory files, 8.4k tokens of MCP schemas',
    ...ownNotesOf(sample).map(said),
  ])
  expect([56, 96].map((columns) => paneAt(sample, columns).layout.direction)).toEqual(['column', 'row'])
})

test('no chart is wider than its column, and no width throws', () => {
  for (let columns = 0; columns <= 200; columns++) {
    const { context, spending, layout } = paneAt(sample, columns)
    const widest = Math.max(...[...context.chart, ...spending.table].map(cellsIn))
    expect(widest).toBeLessThanOrEqual(Math.max(26, layout.sideColumns))
    expect(paneAt(INITIAL, columns).context.chart).toEqual([])
  }
})

test("longhaul's own cost is shown by purpose, and can make the saving negative", () => {
  const costly = after(sample, ignore2, ignore3, { kind: 'spent', errand: 'notes', usd: 0.5 })
  expect(bandViewOf(costly, 60, 0).text[0]).toEqual({
    text: '✓ longhaul saved 1m, 3.6k tokens, ~-$0.32 net',
    tone: 'warning',
  })
  expect(ownNotesOf(costly).map(said)).toEqual([
    'Time: Mostly writing the new cart, and waiting on the whole suite.',
    'Context: Mostly the schema and the checkout code, which the change needed.',
    'longhaul itself, ~$0.56: notes ~$0.50, habit judge ~$0.04, process judge ~$0.02',
  ])
  expect(ownNotesOf(INITIAL)).toEqual([])
})

test.each([{ usd: 0.5 }, { sinceMs: 1 }])('a card that outlived its ledger (%j) gives no share', (younger) => {
  const state = { ...sample, ledger: { ...sample.ledger, totals: { ...sample.ledger.totals, ...younger } } }
  expect(said(paneAt(state, 80).cards.cards[0].cost)).toBe('5× · 12m · 18k tokens · ~$0.80')
})

test('a dead turn has the band ahead of any card, until the next prompt', () => {
  const dead = after(sample, { kind: 'turn-ended', loop: 'main', end: 'error' })
  expect(said(bandViewOf(dead, 95, 0).text)).toBe('✕ Last turn ended in an API error · type anything to continue')
  expect(said(bandViewOf(after(dead, { kind: 'prompt', loop: 'main', text: 'Go' }), 95, 0).text)).toMatch(/^◉/)
})
