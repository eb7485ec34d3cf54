import fc from 'fast-check'
import { expect, test } from 'vitest'
import { NOTHING_SAVED } from '../../hooks/core/record/record.ts'
import { archiveNameOf, defaultIdOf } from '../../hooks/core/saves/names.ts'
import { saveOf } from '../../hooks/core/saves/save-line.ts'
import { afterPin, afterSave } from '../../hooks/core/saves/saved.ts'
import { quotedSummary } from '../../hooks/core/saves/summary-file.ts'

const MARCH_9 = new Date(2026, 2, 9, 14, 30, 22).getTime()

test.each([
  [
    `Bob's login -d don't use "magic" links -s it's half done`,
    { task: "Bob's login", decisions: [`don't use "magic" links`], status: "it's half done" },
  ],
  [
    `"Fix ls -s" -d 'it's -d here' --decision="say \\"no\\""`,
    { task: 'Fix ls -s', decisions: ["it's -d here", 'say "no"'] },
  ],
  ['make `rm -d x` and "du -s" work --force', { task: 'make `rm -d x` and "du -s" work --force', decisions: [] }],
  ['-i pay --no-md "a" or "b"', { task: '"a" or "b"', id: 'pay', hasMarkdown: false }],
  ['a 5" disk in C:\\tmp\\ -s $HOME; *', { task: 'a 5" disk in C:\\tmp\\', status: '$HOME; *' }],
])('the save line %s keeps its words', (line, save) => expect(saveOf(line)).toMatchObject(save))

test('any prose with no flag in it is the task, as typed', () => {
  const prose = fc.string({ unit: fc.constantFrom(...`ab '"\`\\$é認\n`) })
  fc.assert(
    fc.property(prose, (text) => void expect(saveOf(`x${text}x`).task).toBe(`x${text}x`)),
    { seed: 1 },
  )
})

test('a second status is refused, so that neither is lost', () =>
  expect(() => saveOf('x -s fix du -s now')).toThrow('Give one status'))

test('decisions add up, and a status does not outlive its task', () => {
  const first = afterSave(NOTHING_SAVED, saveOf('Login -d JWT -s Half done'))
  expect(afterSave(first, saveOf('Login')).status).toBe('Half done')
  expect(afterSave(first, saveOf('Docs -d Markdown'))).toEqual({
    task: 'Docs',
    decisions: ['JWT', 'Markdown'],
    pins: [],
  })
})

test('text past a limit is refused with the limit', () => {
  const thirty = Array.from({ length: 30 }, (_, at) => `item ${at}`)
  expect(() => afterPin(NOTHING_SAVED, 'x'.repeat(401))).toThrow('at most 400 characters; this one has 401')
  expect(() => afterPin({ ...NOTHING_SAVED, pins: thirty }, 'more')).toThrow('at most 30 pins')
  expect(() => afterSave({ ...NOTHING_SAVED, decisions: thirty }, saveOf('x -d more'))).toThrow('at most 30 decisions')
  expect(() => afterSave(NOTHING_SAVED, saveOf('x'.repeat(4001)))).toThrow('at most 4000')
  expect(() => quotedSummary('x'.repeat(100_001))).toThrow('the limit is 100000')
})

test('names come from the task and the local date', () => {
  const ids = ["Bob's auth flow - JWT done", '認証を直す', '🎉'].map((task) => defaultIdOf(task, MARCH_9))
  expect(ids).toEqual(['bobs-auth-flow-jwt-0309', '認証を直す-0309', 'session-0309'])
  expect(archiveNameOf(MARCH_9)).toBe('2026-03-09-143022-summary.md')
})
