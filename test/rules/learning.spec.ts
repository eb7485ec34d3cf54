import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { learnedFrom } from '../../hooks/core/rules/learned.ts'
import { allowableIn } from '../../hooks/core/rules/offers.ts'
import { patternsOf } from '../../hooks/core/rules/patterns.ts'
import { lessonOf } from '../../hooks/core/rules/taught.ts'
import { LearnedStore, MAX_LESSONS } from '../../hooks/store/learned.ts'
import { nodeDisk } from '../../scripts/cli/disk.ts'
import { bash, compaction, play, read, say } from '../scene.ts'
import { filesIn, scratch } from '../store/scratch.ts'

const fails = (command, output) => bash(command, output, { isError: true })
const python = fails('python a.py', 'Exit code 127\n/bin/bash: line 1: python: command not found')
const lesson = (...beats) => lessonOf(play(say('Go'), ...beats).state)

test.each([
  [[python, bash('which python3'), bash('python3 a.py')], [['python', 'python3']]],
  [
    [fails('pytest -q', 'Exit code 127\nbash: ligne 1: pytest : commande introuvable'), bash('uv run pytest -q')],
    [['pytest', 'uv run pytest']],
  ],
  [
    [fails('npm run lint', 'npm error Missing script: "lint"'), bash('npm run lint:all')],
    [['npm run lint', 'npm run lint:all']],
  ],
  [[python, bash('brew install python'), bash('python a.py')], []],
  [[fails('./build.sh', 'bash: line 1: planted: command not found')], []],
  [[fails('npm test', '1 failed')], []],
])('a stumble is a command that Claude typed and that does not exist here (%#)', (beats, expected) => {
  expect(lesson(...beats).stumbles.map(({ wrong, right }) => [wrong, right])).toEqual(expected)
})

test('a stumble recurs over two sessions, and not over a fork of one', () => {
  const [first, second] = [lesson(python, bash('python3 a.py')), lesson(bash('ls'), python)]
  expect(patternsOf([first, first])).toEqual([])
  expect(patternsOf([first, second])).toMatchObject([
    { sessions: 2, text: '`python` does not work in this project. Use `python3`.' },
  ])
})

test.each([
  [[bash('ls')], []],
  [[read('a.ts'), compaction(), bash('python3 b.py')], ['held']],
  [[python, bash('python3 a.py')], ['broken']],
])('a rule has a verdict only when its occasion came (%#)', (beats, outcomes) => {
  const rule = { kind: 'written', subject: 'command python', right: 'python3', atMs: 1, draft: { form: 'claude-md' } }
  const { verdicts } = lesson({ kind: 'rules-learned', learned: learnedFrom([], [rule], () => true) }, ...beats)
  expect(verdicts.map(({ outcome }) => outcome)).toEqual(outcomes)
})

test('a permission covers only exact checks that ran', () => {
  const commands = ['npm test', 'rm -rf dist', 'pytest tests/*', 'make clean test', 'git push']
  const text = [...commands, 'cargo test'].map((command) => `\`${command}\``).join(' ')
  expect(allowableIn(text, play(commands.map((command) => bash(command))).state.ledger)).toEqual(['npm test'])
})

test('a tried rule is told once, and again after a compaction', () => {
  const tried = { kind: 'rule-tried', rule: { subject: 'x', text: 'Wait.' } }
  const { effects } = play(say('Go'), tried, bash('ls'), compaction(), bash('pwd'), bash('ls'))
  expect(effects.filter(({ kind }) => kind === 'tell')).toHaveLength(2)
})

test('parallel sessions lose no lesson, the oldest go, and a damaged file hides no other', async () => {
  const [dir, taught] = [scratch(), lesson(python)]
  const store = () => new LearnedStore(nodeDisk, dir, 'shop')
  await Promise.all(Array.from({ length: MAX_LESSONS }, (_, n) => store().keepLesson(`s${n}`, taught)))
  await store().keepLesson('latest', taught)
  expect(filesIn(dir)).toHaveLength(MAX_LESSONS)
  writeFileSync(filesIn(dir)[0], '{"cut')
  const { lessons, faults } = await store().load()
  expect([lessons.length, faults.length]).toEqual([MAX_LESSONS - 1, 1])
})
