import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { HOUR_MS, MINUTE_MS } from '../../hooks/core/amounts.ts'
import { laterBy, marksOf } from '../../hooks/core/handover/marks.ts'
import { areNotesDue, IDLE_NOTES_MS } from '../../hooks/core/handover/notes-due.ts'
import { verdictOf } from '../../hooks/core/handover/policy.ts'
import { at, SMALL_WINDOW, set } from './moments.ts'

function said(moment, changes) {
  const { kind, reason } = verdictOf(moment, set(changes))
  return `${kind} ${reason}`
}

const back = (tokens, nowMs, cacheLifeMs, rest) => at(tokens, { place: 'break', nowMs, pace: { cacheLifeMs }, ...rest })

describe('the moment', () => {
  test('unset, it is 130k at the earliest, and later where a fresh session is large', () => {
    expect(said(at(129_999))).toBe('stay early')
    expect(said(at(130_000))).toBe('hand-over cost')
    expect(said(at(200_000, { freshTokens: 98_000 }))).toBe('stay early')
    expect(said(at(230_000, { freshTokens: 98_000 }))).toBe('hand-over cost')
  })

  test('a finished task brings it forward', () => {
    expect(said(at(150_000, { freshTokens: 62_000 }))).toBe('stay early')
    expect(said(at(150_000, { freshTokens: 62_000, pace: { task: 'finished' } }))).toBe('hand-over cost')
  })

  test('a threshold holds whatever a restart costs, with the brake 150k past it', () => {
    const threshold = { thresholdTokens: 140_000 }
    expect(said(at(139_999), threshold)).toBe('stay early')
    expect(said(at(140_000, { freshTokens: 98_000 }), threshold)).toBe('hand-over threshold')
    expect(verdictOf(at(289_999), set(threshold)).isPastBrake).toBe(false)
    expect(verdictOf(at(290_000), set(threshold))).toEqual({ kind: 'hand-over', reason: 'brake', isPastBrake: true })
  })

  test('a switch to a smaller window caps the threshold at 80% and the brake at 90%', () => {
    const threshold = { thresholdTokens: 300_000 }
    expect(said(at(180_000), threshold)).toBe('stay early')
    expect(said(at(160_000, SMALL_WINDOW), threshold)).toBe('hand-over window')
    expect(said(at(180_000, SMALL_WINDOW), threshold)).toBe('hand-over brake')
    expect(said(at(180_000, { windowTokens: 0 }), threshold)).toBe('stay unmeasured')
  })

  test('either the minutes or the turns end the gap', () => {
    const after = (nowMs, turnsSince) => at(150_000, { nowMs, pace: { attempt: { atMs: 0, turnsSince } } })
    expect(said(after(9 * MINUTE_MS, 4))).toBe('stay gap')
    expect(said(after(10 * MINUTE_MS, 0))).toBe('hand-over cost')
    expect(said(after(0, 5))).toBe('hand-over cost')
  })

  test('later counts from the mark, or from here once that is passed, and stops at the brake', () => {
    expect(laterBy(at(50_000), set(), 25_000).untilTokens).toBe(155_000)
    const wish = laterBy(at(200_000), set(), 25_000)
    expect(said(at(224_000, { wish }))).toBe('stay early')
    expect(said(at(225_000, { wish }))).toBe('hand-over later')
    expect(said(at(280_000, { wish: laterBy(at(200_000), set(), 500_000) }))).toBe('hand-over brake')
  })

  test('asap takes the next pause at any size, gap or not', () => {
    const asked = { wish: { kind: 'asap' }, pace: { attempt: { atMs: 0, turnsSince: 0 }, uselessTries: 2 } }
    expect(said(at(40_000, asked))).toBe('hand-over asap')
    expect(verdictOf(at(40_000, { ...asked, place: 'turn' }), set()).kind).toBe('stay')
  })

  test("a turn is compacted only with in_turn, and never over the user's own setting", () => {
    const [place, inTurn] = ['turn', { compactsInTurn: true }]
    expect(said(at(300_000, { place }))).toBe('stay no-pause')
    expect(said(at(150_000, { place }), inTurn)).toBe('compact cost')
    const compaction = { atTokens: 500_000, setBy: 'user' }
    expect(said(at(150_000, { place, compaction }), inTurn)).toBe('stay own-compaction')
  })

  test('a break starts fresh after an hour of cache, and is only an offer after a shorter one', () => {
    expect(said(back(100_000, 59 * MINUTE_MS, HOUR_MS))).toBe('stay early')
    expect(said(back(100_000, HOUR_MS, HOUR_MS))).toBe('hand-over idle')
    expect(said(back(100_000, 6 * MINUTE_MS, 5 * MINUTE_MS))).toBe('offer cold-cache')
  })

  test('a break changes nothing in a small context, after later, or with idle_handoff off', () => {
    expect(said(back(55_000, HOUR_MS, HOUR_MS))).toBe('stay early')
    expect(said(back(100_000, HOUR_MS, HOUR_MS, { wish: { kind: 'later', untilTokens: 1 } }))).toBe('stay early')
    expect(said(back(100_000, HOUR_MS, HOUR_MS), { handsOverWhenIdle: false })).toBe('stay early')
  })

  test('wherever a fresh session starts, nothing happens before it has grown by 30k', () => {
    const starts = fc.integer({ min: 1, max: 400_000 })
    const growths = fc.integer({ min: 0, max: 29_999 })
    const places = fc.constantFrom('pause', 'turn', 'break')
    const property = fc.property(starts, growths, places, (tokens, growth, place) => {
      const pace = { start: { kind: 'measured', tokens }, cacheLifeMs: HOUR_MS }
      const moment = at(tokens + growth, { ...SMALL_WINDOW, place, nowMs: HOUR_MS, pace })
      expect(said(moment, { compactsInTurn: true })).toBe('stay early')
      const { dueTokens, brakeTokens } = marksOf(moment, set())
      expect(brakeTokens).toBeGreaterThanOrEqual(dueTokens)
    })
    fc.assert(property, { seed: 1 })
  })
})

describe('notes', () => {
  const isDue = (tokens, rest, changes) => areNotesDue(at(tokens, { place: 'turn', ...rest }), set(changes))
  const written = (calls, atTokens) => ({ pace: { notes: { calls, atTokens } } })

  test('are first written just short of the handover, and sooner with in_turn', () => {
    expect([isDue(124_000), isDue(125_000), isDue(120_000, {}, { compactsInTurn: true })]).toEqual([false, true, true])
  })

  test('are written again only when stale with the swap at hand, and never a third time', () => {
    expect(isDue(200_000, written(1, 125_000))).toBe(false)
    expect(isDue(200_000, { ...written(1, 125_000), place: 'pause' })).toBe(true)
    expect(isDue(150_000, { ...written(1, 125_000), place: 'pause' })).toBe(false)
    expect(isDue(250_000, { ...written(2, 170_000), place: 'pause' })).toBe(false)
  })

  test("are ready for Claude Code's own compaction when that comes first", () => {
    const compaction = { atTokens: 100_000, setBy: 'user' }
    expect([isDue(89_000, { compaction }), isDue(90_000, { compaction })]).toEqual([false, true])
  })

  test('are written late in an hour of cache, if the return would start fresh', () => {
    const isDueAfter = (tokens, idleMs) => areNotesDue(back(tokens, idleMs, HOUR_MS), set())
    expect(isDueAfter(100_000, IDLE_NOTES_MS)).toBe(true)
    expect(isDueAfter(100_000, 20 * MINUTE_MS)).toBe(false)
    expect(isDueAfter(50_000, IDLE_NOTES_MS)).toBe(false)
  })

  test('cost nothing on a cold cache, in a dry run, or under another method', () => {
    expect(isDue(150_000, { nowMs: 6 * MINUTE_MS })).toBe(false)
    expect(isDue(150_000, {}, { isDryRun: true })).toBe(false)
    expect(isDue(150_000, {}, { method: 'builtin-compact' })).toBe(false)
  })
})
