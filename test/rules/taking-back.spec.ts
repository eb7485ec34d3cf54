import { expect, test } from 'vitest'
import { recordOf } from '../../hooks/core/carry/snapshot.ts'
import { sentFixOf } from '../../hooks/core/habits/choice.ts'
import { LIST } from '../../hooks/core/pane.ts'
import { learnedFrom } from '../../hooks/core/rules/learned.ts'
import { answer, bash, compaction, play, read, say, times } from '../scene.ts'

const TEXT = 'Trust the last run.'
const reruns = times(3, () => bash('npm test'))
const fixed = [say('Go'), reruns, { kind: 'fix', card: 1, text: TEXT }]
const tried = { kind: 'rule-tried', rule: { subject: 'rerun', text: TEXT } }
const ruling = { kind: 'written', subject: 'rerun', text: TEXT, atMs: 1, draft: { form: 'claude-md' } }
const written = [tried, { kind: 'rules-learned', learned: learnedFrom([], [ruling], () => true) }]
const [withdraw, reset] = [{ kind: 'ignore', card: 1 }, { kind: 'reset' }]
const told = (...beats) => play(beats).effects.flatMap((effect) => (effect.kind === 'tell' ? [effect.text] : []))

test.each([withdraw, reset])('$kind ends a Try with its fix, and Claude never hears it again', (end) => {
  expect(told(fixed, tried, end, compaction(), say('More'), bash('ls'))).toEqual([
    expect.stringContaining('Follow them'),
    expect.stringContaining('withdrew'),
  ])
})

test.each([withdraw, reset])('$kind does not tell Claude that a written rule is withdrawn', (end) => {
  expect(told(fixed, written, end, bash('ls')).join()).not.toContain('withdrew')
})

test('reset clears the ledger and the decisions, and first keeps what they taught', () => {
  const { state, effects } = play(fixed, reset)
  expect([state.ledger.calls, state.ledger.totals.calls, state.habits.cards]).toEqual([[], 0, []])
  expect(effects.find(({ task }) => task === 'keep').lesson.habits).toMatchObject([{ habit: 'rerun', fix: TEXT }])
})

test('what the user asked for is still excused after a reset', () => {
  const order = say('Always run the tests three times.')
  expect(play(order, bash('ls'), answer(), say('Go'), bash('pwd'), reset, reruns).habits).toEqual([])
})

test('after a reset and a reload, one repeat is no card', () => {
  const record = recordOf(play(fixed, reset).state, { id: 's', transcript: '', place: {}, atMs: 0 })
  const reloaded = [say('Go'), reruns, answer(), { kind: 'restored', form: 'own', record }, say('More')]
  expect(play(reloaded, reruns.slice(1)).habits).toEqual([])
  expect(play(reloaded, reruns).habits).toEqual(['rerun'])
})

test('withdraw takes only a fix that was sent, and never ignores an open card', () => {
  const rereads = times(3, () => read('a.ts'))
  const { cards } = play(fixed, rereads).state.habits
  expect(sentFixOf('', cards, LIST).card.number).toBe(1)
  expect(sentFixOf('2', cards, LIST)).toEqual({ refusal: 'Name a fix that was sent: 1.' })
  expect(sentFixOf('', cards.slice(1), LIST).refusal).toContain('No fix was sent')
})
