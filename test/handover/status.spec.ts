import { expect, test } from 'vitest'
import { MINUTE_MS } from '../../hooks/core/amounts.ts'
import { statusOf } from '../../hooks/core/handover/status.ts'
import { settingsOf } from '../../hooks/core/settings.ts'
import { at, SMALL_WINDOW } from './moments.ts'

const linesOf = (moment, options = {}) => statusOf(moment, settingsOf(options).handover, 'claude-opus-4-6').split('\n')

test('status gives the context, the marks, the reason and the cost now and after', () => {
  expect(linesOf(at(120_000, SMALL_WINDOW), { threshold: 150_000 })).toEqual([
    'Context: 120k of 200k (60%).',
    'Next handover: at a pause from 150k, your threshold.',
    'Emergency brake: 180k.',
    'Claude Code compacts by itself at 167k.',
    'Staying: 30k to go.',
    'Each request re-reads the context for about $0.06 at list prices; after a handover, $0.03 (about 52k). The handover itself costs about $0.37.',
  ])
})

test('it says what is left of the gap, and that a dry run does nothing', () => {
  const pace = { attempt: { atMs: -4 * MINUTE_MS, turnsSince: 4 } }
  const lines = linesOf(at(150_000, { pace }), { dry_run: true })
  expect(lines).toContain('Staying: the last try was a moment ago, and the next is 6m or 1 turn away.')
  expect(lines).toContain('Dry run: longhaul only says what it would do.')
})

test('it prices a cold cache', () => {
  const lines = linesOf(at(120_000, { place: 'break', nowMs: 20 * MINUTE_MS }))
  expect(lines).toContain('A fresh session is on offer: the cache went cold during your break of 20m.')
  expect(lines.at(-1)).toBe('The cache is cold: the next request here costs about $0.75.')
})

test('it promises no saving in a small context, and no cost in an unmeasured one', () => {
  expect(linesOf(at(35_000)).at(-1)).toMatch(/a handover would not make it smaller\.$/)
  expect(linesOf(at(0)).join('\n')).not.toContain('$')
})

test('it says why handovers are off', () => {
  expect(linesOf(at(50_000), { countdown_seconds: 90 })[1]).toBe(
    'Handovers are off: countdown_seconds is `90`, but must be a number from 0 to 60. Change it in /config.',
  )
  expect(linesOf(at(150_000, { pace: { uselessTries: 2 } }))[1]).toContain(
    'two handovers in a row freed next to nothing',
  )
})
