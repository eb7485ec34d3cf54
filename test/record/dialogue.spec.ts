import { expect, test } from 'vitest'
import { afterTakingBack } from '../../hooks/core/record/dialogue.ts'
import { handoffOf, supplementOf } from '../../hooks/core/record/render/context.ts'
import { answer, type Beat, bash, call, compaction, eventsOf, inAgent, read, say, times, tweak } from '../scene.ts'
import { factsAfter, factsOf, handoff, NOW, recordOf, rejection, todos, under } from './session.ts'

const TABLE = `| # | Finding |\n|---|---|\n${Array.from({ length: 8 }, (_, n) => `| ${n + 1} | flaw in part${n + 1}, ${'at length '.repeat(12)}|`).join('\n')}`

test('a limit and a correction survive three compactions, in order', () => {
  const chat = (n: number) => [
    say(`Look at part ${n} of the cart`),
    tweak(n),
    answer(),
    n % 3 === 0 ? compaction() : [],
  ]
  const facts = factsOf(
    say('Serve on port 3000. Never touch vendor/.'),
    answer(),
    times(7, chat),
    say('Use port 4100 instead.'),
    answer(),
    times(4, chat),
  )
  for (const text of [handoffOf(recordOf(facts), NOW), supplementOf(recordOf(facts), NOW)])
    expect(text).toMatch(/newer outranks.*> Serve on port 3000\. Never touch vendor\/\..*> Use port 4100 instead\./s)
})

test('the first limit outlives 500 later messages, and the loss is counted', () => {
  const text = handoff(
    say('Never touch vendor/.'),
    answer(),
    times(500, (n) => [say(`Step ${n}: ${'more '.repeat(50)}`), answer()]),
  )
  expect(text).toContain('> Never touch vendor/.')
  expect(text).toContain('> Step 498')
  expect(text).toMatch(/Left out: earlier messages \(4\d\d\)/)
})

test('a shipped release shows as done, and only the docs are open', () => {
  const text = handoff(
    say('Ship release 2.0'),
    bash('npm publish', '+ shop@2.0.0'),
    answer(),
    say('Now write the docs'),
    tweak(1, 'docs/a.md'),
    compaction(),
  )
  expect(under(text, 'Now')).toContain('> Now write the docs')
  expect(under(text, 'Now')).not.toContain('Ship release')
  expect(under(text, 'Earlier')).toContain('> Ship release 2.0\n(done then: 1 outside action)')
})

test.each(['Shall I drop the orders table?', 'ordersテーブルを削除しますか？', 'هل أحذف الجدول؟'])(
  'the question "%s" stays unanswered',
  (question) => {
    const asked = factsOf(say('Tidy the schema'), answer(`It is unused.\n${question}`))
    for (const facts of [asked, factsAfter(asked, read('src/a.ts'))]) {
      const text = handoffOf(recordOf(facts), NOW)
      expect(text.split('Unanswered:')[1]).toContain(`| ${question}`)
      expect(facts.unanswered).toBe(question)
      expect(text).not.toMatch(/continue|pick up/i)
    }
    expect(factsAfter(asked, say('No')).unanswered).toBeUndefined()
  },
)

test('an interrupted turn is not taken up again', () => {
  expect(handoff(say('Migrate'), tweak(1), { kind: 'turn-ended', loop: 'main', end: 'aborted' })).toContain(
    'Do not take it up again',
  )
})

test('a table comes along with the message that picks from it, before or after 50 calls', () => {
  const work = times(50, (n) => tweak(n))
  const texts = [
    handoff(say('Review it'), answer(TABLE), say('skip 5, 7, 8'), work),
    handoff(
      say('Review it'),
      answer(TABLE),
      say('Fix the build first'),
      work,
      answer('It builds.'),
      say('５と７は飛ばして'),
    ),
    handoff(say('Review it'), answer(TABLE), say('skip 5, 7, 8'), work, answer(), say('Now update the changelog')),
  ]
  for (const text of texts) for (const row of ['5 | flaw in part5', '7 | flaw in part7']) expect(text).toContain(row)
})

test('an old yes keeps its question', () => {
  const text = handoff(say('Tidy up'), answer('May I delete the cache?'), say('ja'), answer(), say('Next, the header'))
  expect(text).toContain('| May I delete the cache?\nUser:\n> ja')
})

test("dialog answers and rejection feedback are the user's words", () => {
  const questions = [
    {
      question: 'Which store?',
      options: [
        { label: 'Redis', description: 'in memory' },
        { label: 'Disk', description: 'slow' },
      ],
    },
  ]
  const text = handoff(
    say('Add a cache'),
    call('AskUserQuestion', { questions }, '', { result: { answers: { 'Which store?': 'Redis' } } }),
    inAgent('helper', bash('git push', rejection('never push to main'), { isError: true })),
  )
  expect(text).toContain('| Which store?\n| Redis: in memory\nUser:\n> Redis')
  expect(text).toContain('User, rejecting `git push`:\n> never push to main')
  expect(text).not.toContain('Already done')
})

test('a dismissed dialog is an unanswered question', () => {
  const dialog = call(
    'AskUserQuestion',
    { questions: [{ question: 'Drop it?' }] },
    "The user doesn't want to proceed",
    { isError: true },
  )
  expect(factsOf(say('Tidy'), dialog).unanswered).toBe('Drop it?')
})

test('a prompt in mid-turn leaves both requests open', () => {
  expect(under(handoff(say('Rename the cart'), tweak(1), say('Keep the old export'), tweak(2)), 'Now')).toMatch(
    /> Rename the cart.*> Keep the old export/s,
  )
})

test('the approved plan and each to-do survive two handovers, and the rejected plan does not', () => {
  const first = factsOf(
    say('Plan it'),
    call('ExitPlanMode', { plan: 'Plan A: rewrite in Rust' }, rejection('too big'), { isError: true }),
    call('ExitPlanMode', { plan: 'Plan B: patch the parser' }, 'User has approved your plan.'),
    todos(
      ['one', 'completed'],
      ['two', 'completed'],
      ['three', 'in_progress'],
      ['four', 'pending'],
      ['five', 'pending'],
    ),
  )
  const text = handoffOf(recordOf(factsAfter(factsAfter(first, tweak(1)), tweak(2))), NOW)
  expect(under(text, 'The plan')).toContain('Plan B: patch the parser')
  expect(text).not.toContain('Rust')
  expect(under(text, 'To-dos')).toContain(
    '- completed: `one`\n- completed: `two`\n- in progress: `three`\n- pending: `four`\n- pending: `five`',
  )
})

test('a plan can arrive as a message', () => {
  expect(factsOf(say('Implement the following plan:\n\n# Cache\nUse Redis.')).plan?.text).toBe('# Cache\nUse Redis.')
})

test("a fresh session's task 1 does not overwrite the old one", () => {
  const create = (subject: string) => call('TaskCreate', { subject }, 'Task #1 created')
  const facts = factsAfter(
    factsOf(create('old')),
    create('new'),
    call('TaskUpdate', { taskId: '1', status: 'completed' }),
  )
  expect(facts.todos.map(({ text, status }) => `${text} ${status}`)).toEqual(['old pending', 'new completed'])
})

test('Claude is told to load its skills again', () => {
  const text = handoff(
    say('/release 2.0'),
    call('Skill', { skill: 'tdd' }),
    call('Skill', { skill: 'nope' }, 'Unknown', { isError: true }),
  )
  expect(under(text, 'Skills')).toMatch(/Load each again.*\n- `release`\n- `tdd`\n\n$/)
})

test("a subagent's brief, answer, to-dos and compaction change nothing", () => {
  const facts = factsOf(say('Fix the cart'))
  expect(
    factsAfter(
      facts,
      inAgent('helper', say('Search'), read('a.ts'), todos(['x', 'pending']), compaction(), answer('Drop it?')),
    ),
  ).toBe(facts)
})

test('a reply that closes after its calls is still told before them', () => {
  const [request, reply, finished] = eventsOf({ kind: 'uses', uses: [tweak(1)], text: 'Raising the limit.' }).slice(1)
  const kinds = (...events: Beat[]) => factsOf(...events).moves.map(({ kind }) => kind)
  expect(kinds(request ?? [], reply ?? [], finished ?? [])).toEqual(['said', 'ok'])
  expect(kinds(request ?? [], finished ?? [], reply ?? [])).toEqual(['said', 'ok'])
})

test("longhaul's own command does not answer an open question", () => {
  const facts = factsOf(say('Tidy the schema'), answer('Shall I drop the table?'), say('/longhaul:restart'))
  expect([facts.messages.length, facts.skills, facts.unanswered]).toEqual([1, [], 'Shall I drop the table?'])
})

test('only the very prompts that Claude has not acted on can be taken back', () => {
  const asked = factsOf(say('Tidy up'), answer('Drop the table?'), say('yes'), say('and the index'))
  const words = (facts) => facts.messages.map(({ text }) => text)
  expect(afterTakingBack(asked, 'yesterday')).toBe(asked)
  expect(words(afterTakingBack(asked, 'and the index'))).toEqual(['Tidy up', 'yes'])
  const both = afterTakingBack(asked, 'yes\nand the index')
  expect([words(both), both.turn, both.unanswered]).toEqual([['Tidy up'], 'answer', 'Drop the table?'])
  const acted = factsOf(say('Tidy up'), bash('ls'))
  expect(afterTakingBack(acted, 'Tidy up')).toBe(acted)
})
