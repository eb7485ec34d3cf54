import { expect, test } from 'vitest'
import { MINUTE_MS } from '../../hooks/core/amounts.ts'
import { isRecordTheAnswer } from '../../hooks/core/handover/standing.ts'
import { MAIN } from '../../hooks/core/ledger/event.ts'
import { World } from './world.ts'

const DUE = 220_000
const failing =
  (...kinds) =>
  (effect) =>
    kinds.includes(effect.kind)

test('a session that never comes near a handover writes no notes', () => {
  const world = new World()
    .turn(60_000)
    .turn(100_000)
    .wait(600 * MINUTE_MS)
  expect([world.count('write-notes'), world.swaps]).toEqual([0, []])
})

test('the countdown looks again when it ends, and a draft defers it', () => {
  const world = new World().turn(DUE).wait(9_000)
  expect(world.state.handover.phase).toMatchObject({ kind: 'countdown', leftSeconds: 1 })
  world.host.hasDraft = true
  expect([world.wait(5_000).phase, world.swaps]).toEqual(['postponed', []])
  world.host.hasDraft = false
  expect(world.turn(DUE + 1_000).wait(10_000).swaps).toEqual(['fresh'])
  expect(world.count('write-notes')).toBe(1)
})

test.each(['aborted', 'error', 'refusal'])('a turn that ended as %s is no pause', (end) => {
  expect(new World().turn(DUE, end).wait(MINUTE_MS).swaps).toEqual([])
})

test('it waits for an agent, saying so once, until the brake', () => {
  const world = new World({ threshold: 200_000 })
  world.host.hasAgents = true
  world.turn(DUE).turn(300_000).wait(MINUTE_MS)
  expect([world.said(), world.swaps]).toEqual([['A handover is due. It waits, because a subagent is running.'], []])
  expect(world.turn(351_000).wait(10_000).swaps).toEqual(['fresh'])
})

test('a dry run says what it would do, once in a gap, and spends nothing', () => {
  const world = new World({ dry_run: true })
    .turn(DUE)
    .turn(DUE + 1_000)
    .wait(MINUTE_MS)
  expect(world.said()).toEqual([expect.stringContaining('would hand over now, at 220k tokens')])
  expect([world.count('write-notes'), world.swaps]).toEqual([0, []])
})

test('two handovers that free nothing switch it off', () => {
  const world = Object.assign(new World({ min_gap_minutes: 0, countdown_seconds: 0, threshold: 200_000 }))
  world.turn(40_000).freshTokens = 300_000
  for (let turn = 0; turn < 10; turn++) world.turn(Math.max(DUE, world.contextTokens + 35_000))
  expect(world.swaps).toHaveLength(2)
  expect(world.said()).toEqual([expect.stringMatching(/^Handovers are off/)])
})

test('the window is read again after a switch to a smaller model', () => {
  const world = new World({ threshold: 400_000 }).turn(180_000)
  expect(world.phase).toBe('watching')
  world.windowTokens = 200_000
  expect(world.turn(181_000).phase).toBe('countdown')
})

test.each([
  ['builtin-compact', ['write-notes'], ['builtin']],
  ['none', ['write-notes'], ['fresh']],
  ['builtin-compact', ['store'], ['builtin']],
  ['none', ['store'], []],
  ['builtin-compact', ['store', 'swap'], []],
])('with the fallback %s and %j failing, the context is replaced by %j', (handoff_fallback, kinds, swaps) => {
  const world = Object.assign(new World({ handoff_fallback }), { fails: failing(...kinds) })
  expect(world.turn(DUE).wait(MINUTE_MS).swaps).toEqual(swaps)
})

test("Esc on the user's handoff command ends it with no fallback", () => {
  const world = new World({ handoff_method: 'external-command', handoff_command: '/handoff' }).turn(DUE).wait(10_000)
  world.send({ kind: 'turn-ended', loop: MAIN, end: 'aborted' })
  expect([world.settle().phase, world.swaps]).toEqual(['watching', []])
})

test('a message with an image cancels the handover, and the one held before it goes first', () => {
  const world = new World({ handoff_method: 'external-command', handoff_command: '/handoff' }).turn(DUE).wait(10_000)
  world.submit('first')
  world.submit('second', true)
  world.send({ kind: 'turn-ended', loop: MAIN, end: 'answer' })
  expect([world.settle().arrived.slice(1), world.swaps]).toEqual([['first', 'second'], []])
})

test('a held message whose delivery fails arrives once on redeliver', () => {
  const world = new World().turn(DUE).wait(9_500).wait(500, false)
  while (world.phase !== 'storing') world.perform(0, false)
  world.submit('held')
  expect(world.settle(failing('send-held')).arrived).toHaveLength(1)
  world.send({ kind: 'redeliver' })
  world.send({ kind: 'redeliver' })
  expect([world.settle().arrived.slice(1), world.swaps]).toEqual([['held'], ['fresh']])
})

test('over eight idle hours notes are written once, and the return starts fresh unless the user says later', () => {
  const away = () => new World({ threshold: 300_000 }).turn(DUE, 'answer', 'writtenForHour').wait(480 * MINUTE_MS)
  const world = away()
  expect([world.count('write-notes'), world.phase, world.swaps]).toEqual([1, 'away', []])
  world.submit('back')
  expect([world.settle().swaps, world.arrived.at(-1)]).toEqual([['fresh'], 'back'])
  const staying = away()
  staying.send({ kind: 'put-off' })
  staying.submit('back')
  expect([staying.settle().swaps, staying.arrived.at(-1)]).toEqual([[], 'back'])
})

test('after a shorter break it is only offered', () => {
  const world = new World({ threshold: 300_000 }).turn(DUE).wait(6 * MINUTE_MS)
  expect([world.phase, world.count('write-notes')]).toEqual(['offering', 0])
  world.send({ kind: 'offer-taken' })
  expect(world.settle().swaps).toEqual(['fresh'])
})

test('the record answers /compact only with fresh notes and no instructions', () => {
  const world = new World({ countdown_seconds: 60 })
  expect(isRecordTheAnswer(world.turn(100_000).state, '')).toBe(false)
  expect([isRecordTheAnswer(world.turn(DUE).state, ''), isRecordTheAnswer(world.state, 'keep the plan')]).toEqual([
    true,
    false,
  ])
  world.submit('more')
  world.request(60_000, 1)
  expect(isRecordTheAnswer(world.state, '')).toBe(false)
})

test('notes that were asked for before a compaction do not count as ready after it', () => {
  const world = new World()
  world.turn(100_000).submit('more')
  world.request(262_000, 1)
  while (!world.pending.some(({ effect }) => effect.kind === 'write-notes')) world.perform(0, false)
  world.compact('host')
  expect(isRecordTheAnswer(world.settle().state, '')).toBe(false)
})

test("headless under the user's own compaction setting, only asap hands over", () => {
  const world = new World()
  Object.assign(world.host, { surface: 'none', compaction: { atTokens: 600_000, setBy: 'user' } })
  world.turn(DUE).wait(MINUTE_MS)
  expect([world.swaps, world.count('write-notes')]).toEqual([[], 0])
  world.send({ kind: 'hastened' })
  expect(world.turn(DUE).swaps).toEqual(['compaction'])
})

test('a goal that Claude set itself is kept, by a compaction in place of a fresh session', () => {
  const world = new World()
  world.send({
    kind: 'call',
    loop: 'main',
    id: '1',
    tool: 'SetGoal',
    input: {},
    output: '',
    result: {},
    cwd: '',
    elapsedMs: 0,
  })
  expect(world.turn(DUE).wait(MINUTE_MS).swaps).toEqual(['compaction'])
})

test.each(['builtin-compact', 'external-command'])(
  "with %s, in_turn compacts by Claude Code's summary",
  (handoff_method) => {
    const world = new World({ handoff_method, handoff_command: '/handoff', in_turn: true })
    world.submit('Go')
    for (const growth of [0, DUE, 0]) world.settle().request(growth, 1)
    expect(world.swaps).toEqual(['builtin-next-request'])
  },
)
