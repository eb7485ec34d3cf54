import { expect, test } from 'vitest'
import { HOUR_MS } from '../../hooks/core/amounts.ts'
import { healthOf } from '../../hooks/core/record/health.ts'
import type { SessionRecord } from '../../hooks/core/record/record.ts'
import { tweak } from '../scene.ts'
import { factsOf, gitOf, NOW, recordOf } from './session.ts'

const saved = { status: 'Testing', decisions: ['Cents'], pins: [] }
const files = (count: number, folders = 1) => gitOf(Array.from({ length: count }, (_, n) => `d${n % folders}/f${n}`))
const aged = (hours: number) => ({ savedAtMs: NOW.atMs - hours * HOUR_MS })

test.each<[string, Partial<SessionRecord>, number, string]>([
  ['every limit just met', { ...aged(8), git: files(8, 4) }, 100, 'A'],
  ['nine hours', aged(9), 90, 'A'],
  ['a day and an hour', aged(25), 80, 'B'],
  ['12 files in 5 folders', { git: files(12, 5) }, 85, 'B'],
  ['16 files', { git: files(16) }, 85, 'B'],
  ['no decisions and no status', { saved: { decisions: [], pins: [] } }, 90, 'A'],
  ['an unverified edit', { facts: factsOf(tweak(1)) }, 95, 'A'],
  ['an old record of a full context', { ...aged(25), contextShare: 0.9 }, 65, 'C'],
  ['all that and sprawl', { ...aged(25), contextShare: 0.9, git: files(16, 5) }, 40, 'D'],
  [
    'all that and an unverified edit',
    { ...aged(25), contextShare: 0.9, git: files(16, 5), facts: factsOf(tweak(1)) },
    35,
    'F',
  ],
])('health is scored for %s', (_, rest, score, grade) => {
  expect(healthOf(recordOf(undefined, { saved, ...rest }), NOW)).toMatchObject({ score, grade })
})

test('each issue comes with a tip', () => {
  expect(healthOf(recordOf(undefined, { saved, git: files(12) }), NOW).issues).toEqual([
    { points: 5, text: '12 files in flight', tip: 'Commit the work that is finished' },
  ])
})
