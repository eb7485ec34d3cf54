import fc from 'fast-check'
import { expect, test } from 'vitest'
import { HOUR_MS } from '../../hooks/core/amounts.ts'
import { worstUsdOf } from '../../hooks/core/judges/budget.ts'
import { answer, bash, call, eventsOf, read, say, times } from '../scene.ts'
import { Bench, replyWith } from './bench.ts'

const LIVE = { kind: 'books-read' }
const AMPLE = { judge_budget_percent: 100 }
const jobs = (count, seconds = 0.1) => times(count, (n) => bash(`./job ${n}`, '', { seconds }))
const merges = times(2, (n) => bash(`git merge lane-${n}`))
const triggersOf = ({ runs }) => runs.map(({ judge, trigger }) => `${judge}: ${trigger}`)

/** Plays a live session in which each run is answered at once, and costs its worst case. */
function live(options, beats, text = replyWith(), afterEach = (_bench) => {}) {
  const bench = new Bench(options).take(LIVE)
  for (const event of eventsOf(beats)) {
    for (const run of bench.take(event).state.judges.runs) bench.answer(run, text, worstUsdOf(run.question, run.model))
    afterEach(bench)
  }
  return bench
}

test.each([
  [
    '30k tokens and three turns',
    times(3, (n) => [say('Go'), times(3, (m) => read(`${n}${m}.ts`, { lines: 450 })), answer()]),
    'habit judge: growth',
  ],
  ['40 calls and five minutes', [say('Go'), jobs(41, 4)], 'habit judge: growth'],
  ['an accepted plan', [say('Go'), call('ExitPlanMode', { plan: 'First\nThen' }), answer()], 'process judge: plan'],
  [
    'a workflow',
    [say('Go'), call('Workflow', { script: 'a()\nb()' }, '', { result: { taskId: 'w' } }), answer()],
    'process judge: workflow',
  ],
  ['thirty active minutes', [say('Go'), jobs(4, 500), answer()], 'process judge: time'],
  [
    'breaking into long work, in any words',
    [say('Go'), jobs(2, 200), say('Mbona unachelewa?'), answer()],
    'process judge: pace',
  ],
  ...['Why is this taking forever?', 'C’est trop long', '太慢了', 'Почему так долго?'].map((text) => [
    text,
    [say('Go'), merges, answer(), say(text), answer()],
    'process judge: pace',
  ]),
])('a judge looks after %s', (_, beats, trigger) => {
  expect(triggersOf(live(AMPLE, beats))).toEqual([trigger])
})

test('a rejected plan, a short quick turn and switched-off judges start nothing', () => {
  const rejected = call('ExitPlanMode', { plan: 'First\nThen' }, "The user doesn't want to", { isError: true })
  expect(live(AMPLE, [say('Go'), merges, rejected, jobs(45), answer()]).runs).toEqual([])
  expect(live({ judges: false }, [say('Go'), jobs(100, 60)]).runs).toEqual([])
})

test('at no moment have the judges cost more than the budget, beyond one opening run', () => {
  const turn = fc.tuple(fc.constantFrom('Go', 'Too slow'), fc.nat(60), fc.constantFrom(0.1, 40))
  const property = fc.property(fc.array(turn, { maxLength: 8 }), fc.constantFrom(0, 1, 5), (turns, percent) => {
    const beats = turns.map(([text, count, seconds]) => [say(text), jobs(count, seconds), answer()])
    live({ judge_budget_percent: percent }, beats, replyWith(), ({ runs, state }) => {
      const charged = runs.filter(({ chargedUsd }) => chargedUsd > 0)
      const usd = charged.reduce((sum, run) => sum + worstUsdOf(run.question, run.model), 0)
      expect(usd).toBeLessThanOrEqual((state.ledger.totals.usd * percent) / 100)
      expect(runs.length - charged.length).toBeLessThanOrEqual(1)
    })
  })
  fc.assert(property, { seed: 5, numRuns: 15 })
})

test('over 2,000 calls failures back off, and eight idle hours start nothing', () => {
  const bench = live(AMPLE, [say('Go'), jobs(2_000), answer()], 'Rate limit reached')
  const { runs, state } = bench
  expect(runs).toHaveLength(5)
  const atMs = state.judges.watch.tickedAtMs + 8 * HOUR_MS
  bench.take({ kind: 'idled', atMs }, { kind: 'alarm-rang', dueMs: atMs }, { kind: 'prompt', loop: 'main', text: 'Hi' })
  expect(runs).toHaveLength(5)
  expect(bench.state.judges.watch.activeMs).toBe(state.judges.watch.activeMs)
})

test('a replay starts nothing, and a reload buys neither budget nor an opening run', () => {
  const beats = [say('Go'), merges, say('Too slow'), jobs(300), answer()]
  const { judges, ledger } = live({}, beats).state
  const books = { account: judges.account, spend: {}, sessionUsd: ledger.totals.usd }
  const reloaded = new Bench().take(...eventsOf(beats), { ...LIVE, books }, { kind: 'request', loop: 'main', id: 'r' })
  expect(reloaded.runs).toEqual([])
  expect(reloaded.state.judges.account).toEqual({ ...judges.account, opening: 'used' })
  expect(reloaded.take({ kind: 'reset' }).state.judges.account.usd).toBe(judges.account.usd)
})

test('a check that the user asks for is exempt from the budget, and counted', () => {
  const bench = live({ judge_budget_percent: 0 }, [say('Go'), jobs(8), answer()]).take({
    kind: 'check-asked',
    by: 'log',
  })
  bench.answer(bench.runs[0], replyWith(), 0.01)
  expect(bench.state.judges.account).toMatchObject({ usd: expect.closeTo(0.01), opening: 'unused' })
  expect(bench.effects).toContainEqual({ kind: 'say', text: 'The check found nothing new.' })
})
