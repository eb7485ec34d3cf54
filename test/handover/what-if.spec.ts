import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { HOUR_MS, MINUTE_MS } from '../../hooks/core/amounts.ts'
import { NO_PACE, reducePace } from '../../hooks/core/handover/pace.ts'
import { newWhatIf, reduceWhatIf, savingOf } from '../../hooks/core/handover/what-if.ts'
import { EMPTY_LEDGER, reduceLedger } from '../../hooks/core/ledger/ledger.ts'

const loop = 'main'
const COMPACTED = { kind: 'compacted', loop }

/** A request of `size` thousand tokens, which is also its id. */
function request(size, cache = {}) {
  const usage = { uncached: 0, read: size * 1_000 - 100, written: 100, writtenForHour: 0, output: 10, ...cache }
  const reply = { kind: 'reply', loop, model: 'opus', usage, text: '', callCount: 0, tookMs: 0 }
  return [{ kind: 'request', loop, id: `${size}` }, reply]
}

const call = (tool, input, result = {}) => ({
  kind: 'call',
  loop,
  id: tool,
  tool,
  input,
  output: '',
  result,
  isError: false,
  cwd: '/app',
  elapsedMs: 0,
})

const turn = (steps, end = 'answer') => [
  { kind: 'prompt', loop, text: 'Go on' },
  ...steps.flatMap((step) => (typeof step === 'number' ? request(step) : step)),
  { kind: 'turn-ended', loop, end },
]

/** Events come half a minute apart, or `awayMs` after the last. */
function fold(reduce, initial, happenings) {
  let [state, ledger, atMs] = [initial, EMPTY_LEDGER, 0]
  for (const { awayMs = MINUTE_MS / 2, ...happening } of happenings.flat()) {
    atMs += awayMs
    const [event, before] = [{ ...happening, atMs }, ledger]
    ledger = reduceLedger(ledger, event)
    state = reduce(state, event, before, ledger)
  }
  return state
}

const replay = (happenings, { windowTokens = 1_000_000, inTurn = false } = {}) =>
  fold(reduceWhatIf, newWhatIf(windowTokens, inTurn), happenings)

describe('the what-if', () => {
  test('hands over ahead of the first request after a pause past the mark, and goes on from a small context', () => {
    const whatIf = replay([turn([30, 126, 140]), turn([141, 150]), turn([151])])
    expect(whatIf).toMatchObject({ handovers: ['141'], notesCalls: 1, managed: { contextTokens: 63_000 } })
  })

  test('a session that stays small pays and saves nothing', () => {
    const whatIf = replay([turn([30, 60]), turn([90])])
    expect([whatIf.handovers, whatIf.notesCalls, savingOf(whatIf).savedUsd]).toEqual([[], 0, 0])
  })

  test('the saving is negative until the handover has paid for itself', () => {
    const savedAfter = (requests) =>
      savingOf(replay([turn([30, 140]), turn(Array.from({ length: requests }, () => 141))])).savedUsd
    expect(savedAfter(2)).toBeLessThan(0)
    expect(savedAfter(14)).toBeGreaterThan(0)
  })

  test('a recorded compaction is replayed as though it had not been', () => {
    expect(replay([turn([30, 100, COMPACTED, 40, 80]), turn([81])]).handovers).toEqual(['81'])
  })

  test('Esc is no pause', () => {
    expect(replay([turn([30, 140], 'aborted'), turn([141]), turn([142])]).handovers).toEqual(['142'])
  })

  test('a background command postpones a handover, and a dev server does not', () => {
    const beside = (command) => [turn([30, call('Bash', { command }, { backgroundTaskId: 'b' }), 140]), turn([141])]
    expect(replay(beside('make dataset')).handovers).toEqual([])
    expect(replay(beside('npm run dev')).handovers).toEqual(['141'])
  })

  test('a long turn is compacted with in_turn, and otherwise left to Claude Code', () => {
    const long = [turn([30, 135, 170, 175])]
    expect(replay(long, { windowTokens: 200_000, inTurn: true })).toMatchObject({ handovers: ['170'], compactions: 0 })
    expect(replay(long, { windowTokens: 200_000 })).toMatchObject({ handovers: [], compactions: 1, notesCalls: 1 })
  })

  test('a long break starts fresh only with an hour of cache', () => {
    const away = { kind: 'tree-changed', awayMs: 2 * HOUR_MS }
    const around = (cache) => replay([turn([30, request(100, cache)]), away, turn([101])])
    expect(around({ writtenForHour: 100 })).toMatchObject({ handovers: ['101'], notesCalls: 1 })
    expect(around({})).toMatchObject({ handovers: [], notesCalls: 0 })
  })

  test('no session asks for notes more than twice a swap', () => {
    const growths = fc.array(fc.array(fc.nat(60), { minLength: 1, maxLength: 8 }), { maxLength: 12 })
    const property = fc.property(growths, fc.boolean(), (turns, inTurn) => {
      let size = 30
      const grown = (growth) => {
        size += growth
        return size
      }
      const whatIf = replay([turn([30]), ...turns.map((steps) => turn(steps.map(grown)))], { inTurn })
      expect(whatIf.notesCalls).toBeLessThanOrEqual(2 * (whatIf.handovers.length + whatIf.compactions + 1))
    })
    fc.assert(property, { seed: 1 })
  })
})

describe('the pace', () => {
  const paceAfter = (...happenings) => fold(reducePace, NO_PACE, happenings)

  test('a commit or the last to-do finishes a task, until the next edit or prompt', () => {
    const commit = call('Bash', { command: 'git commit -m Done' })
    const todos = (...statuses) => call('TodoWrite', { todos: statuses.map((status) => ({ status })) })
    expect(paceAfter(turn([30, commit])).task).toBe('finished')
    expect(paceAfter(turn([30, todos('completed')])).task).toBe('finished')
    expect(paceAfter(turn([30, todos('completed', 'pending')])).task).toBe('open')
    expect(paceAfter(turn([30, { ...commit, isError: true }])).task).toBe('open')
    expect(paceAfter(turn([30, commit, call('Edit', { file_path: 'a.ts' })])).task).toBe('open')
    expect(paceAfter(turn([30, commit]), turn([31])).task).toBe('open')
  })

  test('it counts the compactions in a row that freed next to nothing', () => {
    const useless = [30, 160, COMPACTED, 150, COMPACTED, 145]
    expect(paceAfter(turn(useless))).toMatchObject({ uselessTries: 2, start: { tokens: 145_000 } })
    expect(paceAfter(turn([...useless, COMPACTED, 50])).uselessTries).toBe(0)
  })
})
