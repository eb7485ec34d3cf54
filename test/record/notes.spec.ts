import { expect, test } from 'vitest'
import { notesOf, notesPrompt } from '../../hooks/core/record/notes.ts'
import { handoffOf, supplementOf } from '../../hooks/core/record/render/context.ts'
import { answer, bash, say, times, tweak } from '../scene.ts'
import { factsAfter, factsOf, NOW, recordOf } from './session.ts'

const ASKED = { seq: 0, atMs: 0 }

test('parts are read in any language, also from a reply that was cut off', () => {
  expect(
    notesOf('<focus>カートの修正</focus>\r\n<questions></questions>\n<findings>- a\n<next>- テスト', ASKED),
  ).toEqual({ ...ASKED, focus: 'カートの修正', findings: '- a', next: '- テスト' })
})

test.each([
  '',
  'OK',
  "I can't help with that.",
  'Je ne peux pas vous aider.',
  "You've hit your limit · resets 3pm",
  `API Error: 429\n${'rate_limit_error\n'.repeat(20)}`,
  '<other>Claude usage limit reached.</other>',
  '<focus></focus>\n<next>-</next>',
])('junk gives no notes: %j', (reply) => {
  expect(notesOf(reply, ASKED)).toBeUndefined()
})

test("the reply to a user's own prompt is carried whole, with or without its tags", () => {
  const reply = `# Stand\n${'- Der Warenkorb rechnet falsch.\n'.repeat(10)}Ende`
  expect(notesPrompt({ ownPrompt: 'Schreib eine Übergabe.' })).not.toContain('<focus>')
  for (const text of [reply, `<other>${reply}</other>`]) {
    const notes = notesOf(text, ASKED)
    expect(notes?.other).toBe(reply)
    expect(handoffOf(recordOf(undefined, { notes }), NOW)).toContain('| Ende')
  }
})

test("the user's focus reaches the prompt", () => {
  expect(notesPrompt({ focus: 'the schema' })).toMatch(/above all to this:\nthe schema$/)
})

test('a secret in the notes is masked', () => {
  expect(notesOf('<findings>postgres://app:hunter2secret@db/x</findings>', ASKED)?.findings).not.toContain('hunter2')
})

test('what came after the notes is marked, and old next steps are dropped', () => {
  const facts = factsOf(say('Fix the cart'), tweak(1))
  const notes = { seq: facts.seq, atMs: 0, next: 'Push it', decisions: 'Keep cents' }
  const render = (...beats: Parameters<typeof factsOf>) =>
    handoffOf(recordOf(factsAfter(facts, ...beats), { notes }), NOW)
  expect(render()).not.toContain('after the notes')
  const later = render(bash('git push'), say('Leave the tests'))
  expect(later).toContain('after the notes were written (1 user message, 1 outside action)')
  expect(later).toContain('User, after the notes:\n> Leave the tests')
  const stale = render(times(5, (n) => [say(`Task ${n}`), answer()]))
  expect(stale).toContain('Keep cents')
  expect(stale).not.toContain('Push it')
  expect(supplementOf(recordOf(facts, { notes }), NOW)).not.toContain('Keep cents')
})
