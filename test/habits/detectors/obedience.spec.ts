import { expect, test } from 'vitest'
import { DETECTORS } from '../../../hooks/core/habits/detectors.ts'
import { bash, call, edit, play, read, source, times, together, tweak, write } from '../../scene.ts'

const warmUp = times(12, (n) => read(`src/part${n}.ts`, { lines: 20 }))
const suite = bash('go test ./...', 'ok', { seconds: 50 })
const push = bash('git push', 'rejected', { isError: true })
const flip = (n) => edit('a.go', `v${n % 2}`, `v${1 - (n % 2)}`)
const agent = (prompt) => call('Agent', { prompt }, 'Done.')
const tick = (n) => call('TaskUpdate', { taskId: `${n}` })
const log = (n) => bash(`cat app${n}.log`, source(750))
const rewritten = (n) => write('a.go', `${source(500)}\n${n}`)
const installed = (n) => [tweak(n), bash('npm ci', '', { seconds: 40 }), bash('npm test')]

/** For each habit: the beat that repeats, how often it takes, and what obeying looks like. */
const SCENES = {
  poll: [() => bash('gh run view 7'), 3, bash('gh run watch 7')],
  retry: [() => push, 3, bash('git pull --rebase')],
  churn: [flip, 4, edit('a.go', 'v0', 'v9')],
  rerun: [() => bash('go vet ./...'), 3, [tweak(0), bash('go vet ./...')]],
  reread: [() => read('a.go'), 3, read('a.go', { offset: 101, limit: 50 })],
  'fan-out': [() => agent('Review the diff'), 3, agent('List the callers of Total')],
  'full-suite': [(n) => [tweak(n), suite], 3, [tweak(9), bash('go test ./cart')]],
  dump: [log, 2, bash('grep ERROR app9.log | tail')],
  rewrite: [rewritten, 3, tweak(0, 'a.go')],
  reinstall: [installed, 3, [tweak(9), bash('npm test')]],
  'serial-edits': [tweak, 7, together(tweak(8), tweak(9))],
  bookkeeping: [(n) => [tick(n), tweak(n)], 6, together(tick(9), tweak(9))],
}

function afterFix(habit, beats) {
  const [beatFor, count] = SCENES[habit]
  const { cards } = play(warmUp, times(count, beatFor), { kind: 'fix', card: 1 }, beats)
  expect(cards.map((card) => card.habit)).toEqual([habit])
  const { obeyed, broken } = cards[0].decision
  return { obeyed, broken, isCredited: cards[0].saved.usd + cards[0].saved.ms > 0 }
}

test('the detectors stand in their order of precedence', () => {
  expect(DETECTORS.map(({ habit }) => habit)).toEqual(Object.keys(SCENES))
})

test.each(Object.keys(SCENES))('%s: doing as the fix says is credited', (habit) => {
  expect(afterFix(habit, SCENES[habit][2])).toEqual({ obeyed: 1, broken: 0, isCredited: true })
})

test.each(Object.keys(SCENES))('%s: doing it again breaks the fix', (habit) => {
  const [beatFor, count] = SCENES[habit]
  expect(afterFix(habit, beatFor(count))).toEqual({ obeyed: 0, broken: 1, isCredited: false })
})

test.each(Object.keys(SCENES).filter((habit) => habit !== 'retry'))('%s: unrelated work is no occasion', (habit) => {
  const unrelated = [read('other.ts', { limit: 10 }), bash('git status')]
  expect(afterFix(habit, unrelated)).toEqual({ obeyed: 0, broken: 0, isCredited: false })
})

test('once a habit has a card, one repeat of another command breaks its fix', () => {
  expect(afterFix('rerun', [bash('go build ./...'), bash('go build ./...')]).broken).toBe(1)
})
