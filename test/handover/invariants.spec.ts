import fc from 'fast-check'
import { expect, test } from 'vitest'
import { marksOf } from '../../hooks/core/handover/marks.ts'
import { isBuiltin } from '../../hooks/core/handover/phase.ts'
import { isUnderWay, momentOf, runningWork } from '../../hooks/core/handover/standing.ts'
import { MAIN } from '../../hooks/core/ledger/event.ts'
import { World } from './world.ts'

const METHODS = ['internal-handoff', 'builtin-compact', 'external-command']
const options = fc.record({
  handoff_method: fc.constantFrom('internal-handoff', ...METHODS),
  handoff_fallback: fc.constantFrom('none', ...METHODS),
  handoff_command: fc.constant('/handoff'),
  countdown_seconds: fc.constantFrom(0, 3),
  min_gap_minutes: fc.constantFrom(0, 10),
  in_turn: fc.boolean(),
})

/** Checks each step of `world` against the invariants that one step can break. */
function watch(world, broken) {
  let [swapsThisDecision, isStored] = [0, false]
  world.watch = (before, happening, effects) => {
    const { handover, ledger, settings } = world.state
    if (
      !isUnderWay(before.handover.phase) &&
      (isUnderWay(handover.phase) || handover.pace.attempt !== before.handover.pace.attempt)
    ) {
      ;[swapsThisDecision, isStored] = [0, false]
      if (happening.kind === 'surveyed' && happening.place === 'pause') {
        const { brakeTokens } = marksOf(
          momentOf({ ...handover, wish: before.handover.wish }, ledger, 'pause', world.nowMs),
          settings.handover.settings,
        )
        if (happening.survey.hasDialog || happening.survey.hasDraft) broken.push('began under a dialog or a draft')
        if (runningWork(handover, ledger) && ledger.loops.main.contextTokens < brakeTokens)
          broken.push('began under running work')
      }
    }
    if (happening.kind === 'stored') isStored = true
    if (effects.some(({ kind, way }) => kind === 'swap' && !isBuiltin(way)) && !isStored)
      broken.push('swapped with no stored record')
    if (
      (happening.kind === 'cleared' || happening.kind === 'compacted') &&
      isUnderWay(before.handover.phase) &&
      ++swapsThisDecision > 1
    )
      broken.push('swapped twice')
  }
}

function live(world, random, moves) {
  const pick = (...choices) => choices[Math.floor(random() * choices.length)]
  const typed = []
  const submit = (hasImage) => {
    typed.push(`message ${typed.length}`)
    if (world.submit(typed.at(-1), hasImage) === 'refused') typed.pop()
  }
  const perform = () =>
    world.pending.length > 0 &&
    world.perform(random() < 0.8 ? 0 : Math.floor(random() * world.pending.length), random() < 0.15)
  const work = () => {
    if (!world.isRunning) return random() < 0.3 && submit(false)
    const isLast = random() < 0.5
    world.request(Math.floor(random() * 40_000), isLast ? 0 : 1, pick('written', 'writtenForHour'))
    if (isLast)
      world.send({
        kind: 'turn-ended',
        loop: MAIN,
        end: pick('answer', 'answer', 'answer', 'answer', 'aborted', 'error'),
      })
  }
  const meddle = () =>
    pick(
      () => submit(random() < 0.3),
      () => Object.assign(world.host, { [pick('hasDraft', 'hasDialog', 'hasAgents')]: random() < 0.25 }),
      () => world.send({ kind: pick('typed', 'stopped', 'idled', 'put-off', 'hastened', 'offer-taken', 'redeliver') }),
      () => world.wait(pick(1_000, 4_000, 4_000, 600_000, 3_100_000, 3_700_000), false),
      () => world.wait(1_000, false),
    )()
  for (let move = 0; move < moves; move++) pick(perform, perform, perform, perform, perform, work, meddle)()
  return typed
}

/** Lets everything finish, with no more failures. */
function finish(world) {
  for (let round = 0; round < 4; round++) {
    world.settle()
    if (world.armed) world.request(0, 1)
    if (world.isRunning) world.send({ kind: 'turn-ended', loop: MAIN, end: 'aborted' })
    world.settle().send({ kind: 'redeliver' })
  }
  world.settle()
}

function check(given, surface, seed, moves) {
  let bits = seed
  const random = () => {
    bits = (Math.imul(bits, 1664525) + 1013904223) >>> 0
    return bits / 2 ** 32
  }
  const [world, broken] = [new World(given), []]
  world.host.surface = surface
  watch(world, broken)
  const typed = live(world, random, moves)
  finish(world)
  expect(broken).toEqual([])
  expect(world.arrived).toEqual(typed)
  expect(isUnderWay(world.state.handover.phase)).toBe(false)
  // Left alone for a day, it does nothing more than hand over what was due.
  const swaps = world.swaps.length
  expect(world.wait(86_400_000).swaps.length - swaps).toBeLessThanOrEqual(1)
  expect(world.alarms).toEqual([])
  return world
}

test('random events with failing effects keep every invariant', () => {
  const ways = new Set()
  const property = fc.property(
    options,
    fc.constantFrom('terminal', 'terminal', 'app', 'none'),
    fc.nat(),
    (given, surface, seed) => {
      for (const way of check(given, surface, seed, 1_500).swaps) ways.add(way)
    },
  )
  fc.assert(property, { seed: 4, numRuns: 150, endOnFailure: true })
  expect([...ways].sort()).toEqual(['builtin', 'builtin-next-request', 'compaction', 'fresh', 'next-request'])
})

test('a soak of 100,000 events keeps them too, in a State that stays small', () => {
  const world = check({ in_turn: true, min_gap_minutes: 0 }, 'terminal', 7, 280_000)
  expect(world.eventCount).toBeGreaterThan(100_000)
  expect(world.swaps.length).toBeGreaterThan(100)
  expect(JSON.stringify(world.state).length).toBeLessThan(200_000)
})
