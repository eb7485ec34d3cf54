import { describe, expect, test } from 'vitest'
import { INITIAL } from '../../../hooks/core/state.ts'
import { step } from '../../../hooks/core/step.ts'
import {
  answer,
  bash,
  call,
  compaction,
  edit,
  eventsOf,
  inAgent,
  play,
  read,
  say,
  source,
  times,
  together,
  tweak,
  write,
} from '../../scene.ts'

const found = (...beats) => play(say('整理一下购物车模块。'), ...beats).habits
const warmUp = times(12, (n) => read(`src/part${n}.ts`, { lines: 20 }))

describe('full-suite', () => {
  const suite = bash('bundle exec rspec', '900 examples, 0 failures', { seconds: 43 })
  const rounds = times(4, (n) => [tweak(n), suite])

  test('a card comes once a minute would have been spared, and the first run is free', () => {
    expect(found(rounds.slice(0, 2))).toEqual([])
    const [card] = play(rounds.slice(0, 3)).cards
    expect(card.habit).toBe('full-suite')
    expect(card.tally.cost.ms).toBe(80_000)
    expect(card.fix).toContain('`bundle exec rspec <file>`')
  })

  test('the fix prefers a narrow command that the session has run', () => {
    const [card] = play(bash('bundle exec rspec spec/cart_spec.rb', '', { seconds: 2 }), rounds).cards
    expect(card.fix).toContain('`bundle exec rspec spec/cart_spec.rb`')
  })

  test('a formatter leaves a small edit small', () => {
    expect(found(times(4, (n) => [tweak(n), bash('npx prettier --write .'), suite]))).toEqual(['full-suite'])
  })

  test.each([
    'Run `bundle exec rspec` before every commit.',
    'Always write tests.',
    'Tests: `bundle exec rspec`',
    "Don't run the tests after each edit.",
  ])('CLAUDE.md saying "%s" is no excuse', (text) =>
    expect(found({ kind: 'instructed', text }, rounds)).toEqual(['full-suite']),
  )

  const red = bash('bundle exec rspec', '900 examples, 1 failure', { seconds: 200, isError: true })
  const failingIn = (...files) =>
    bash('pytest', files.map((file, n) => `FAILED ${file}.py::test_${n}`).join('\n'), { seconds: 50, isError: true })
  const repairs = (run) => times(4, (n) => [tweak(n), run])

  test('failures in one file call for a narrow run, and naming a green suite excuses nothing', () => {
    expect(found(repairs(failingIn('a', 'a', 'a', 'a')))).toEqual(['full-suite'])
    expect(found(say('Nuestra suite es `bundle exec rspec`.'), rounds)).toEqual(['full-suite'])
  })

  test.each([
    ['the user wants that command to pass', [say('Bring `pytest` zum Laufen.'), repairs(failingIn('a'))]],
    ['failures span many files', repairs(failingIn('a', 'b', 'c', 'd'))],
    ['CLAUDE.md asks for it', [{ kind: 'instructed', text: '- Run the tests after every change.\r\n' }, rounds]],
    ['an earlier prompt asked for it', [say('変更のたびにテストを実行して。'), read('a.rb'), say('続けて'), rounds]],
    ['each run ends a request of the user', rounds.map((round) => [say('Et ensuite ?'), round])],
    ['each run leads to a commit', rounds.map((round) => [round, bash('git commit -am x')])],
    ['the suite is quick', times(30, (n) => [tweak(n), { ...suite, seconds: 4 }])],
    ['the edits are wide', times(4, (n) => [together(...[1, 2, 3, 4].map((k) => tweak(n, `f${k}.rb`))), suite])],
    ['each run confirms a repair', times(3, (n) => [say('Otro.'), red, tweak(n), suite])],
  ])('it is no habit when %s', (_, beats) => expect(found(beats)).toEqual([]))
})

describe('dump', () => {
  const log = (n) => bash(`cat var/app${n}.log`, source(750))
  const big = (n) => read(`src/big${n}.kt`, { lines: 700 })

  test('logs and source files are a card once 8k tokens would have been spared', () => {
    expect(found(log(0))).toEqual([])
    expect(found(times(2, log))).toEqual(['dump'])
    expect(
      found(
        warmUp,
        times(2, (n) => read(`src/huge${n}.kt`, { lines: 1_500 })),
      ),
    ).toEqual([])
    expect(found(times(3, big))).toEqual(['dump'])
  })

  test("a machine's output is a card whatever the reason for looking", () => {
    expect(found(say('Investigate the crash.'), compaction(), times(2, log))).toEqual(['dump'])
    expect(
      found(
        say('Why is it slow?'),
        times(2, (n) => bash(`cat /var/log/syslog.${n}`, source(750))),
      ),
    ).toEqual(['dump'])
  })

  test('a reason to read a file through holds only for the first time', () => {
    expect(
      found(
        say('Explain the cart.'),
        times(4, (n) => [big(0), tweak(n, 'src/big0.kt')]),
      ),
    ).toEqual(['dump'])
  })

  test('a card quotes the command without its comments', () => {
    const [card] = play(times(2, (n) => bash(`# Look at it\ndocker inspect c${n} # all`, source(750)))).cards
    expect(card.title).toMatch(/like `docker inspect c1`$/)
    expect(card.fix).not.toContain('#')
    expect(card.tally.evidence[0].label).toMatch(/^docker inspect c0/)
  })

  test.each([
    ['files read for research', [say('Erkläre mir den Warenkorb.'), times(3, big)]],
    ['files read to find why a check fails', [bash('gradle test', 'BUILD FAILED', { isError: true }), times(3, big)]],
    ['files read just after a compaction', [compaction(), times(3, big)]],
    [
      'comments that the user wants answered',
      [say('Work through the feedback.'), times(3, (n) => bash(`gh pr view ${n} --comments`, source(750)))],
    ],
    ['reads far apart', times(3, (n) => [big(n), times(25, (k) => bash(`ls d${n}/${k}`))])],
    ['one source file and one log', [read('a.kt', { lines: 1_500 }), log(0)]],
    ['files that the user named', [say('Lies big0.kt, big1.kt und big2.kt.'), times(3, big)]],
    ['files under review', [say('Revisa tus cambios.'), times(3, big)]],
    ['pages of a file', times(4, (n) => read('big.kt', { offset: 1 + 700 * n, limit: 700 }))],
    ['documents', times(4, (n) => read(`plan${n}.md`, { lines: 700 }))],
    ['diffs', times(4, (n) => bash(`git show HEAD~${n}`, source(750)))],
    ["an agent's reads", inAgent('a1', times(4, big))],
    ['the reads of a single request', together(big(0), big(1), big(2))],
    ['outputs of which the model saw a preview', times(4, (n) => bash(`cat ${n}.log`, '<persisted-output>50MB'))],
  ])('%s are no habit', (_, beats) => expect(found(beats)).toEqual([]))
})

describe('rewrite', () => {
  const version = (n) => source(500).replace('(9,', `(${n}00,`)

  test('a file written whole for one line is a card, from a heredoc too', () => {
    expect(
      found(
        read('a.php', { lines: 500 }),
        times(2, (n) => write('a.php', version(n))),
      ),
    ).toEqual(['rewrite'])
    expect(found(times(3, (n) => bash(`cat > a.php <<'E'\n${version(n)}\nE`)))).toEqual(['rewrite'])
  })

  test.each([
    ['new files', times(4, (n) => write(`a${n}.php`, version(n)))],
    ['real rewrites', times(4, (n) => write('a.php', source(500, `v${n}`)))],
    ['short files', times(4, (n) => write('a.php', `${source(20)}${n}`))],
  ])('%s are no habit', (_, beats) => expect(found(beats)).toEqual([]))
})

describe('reinstall', () => {
  const install = bash('poetry install', 'No dependencies to install', { seconds: 40 })

  test('installing again after edits to code is a card', () => {
    expect(found(times(3, (n) => [tweak(n), install]))).toEqual(['reinstall'])
  })

  test.each([
    ['a manifest change', (n) => tweak(n, 'pyproject.toml')],
    ['a removed environment', () => bash('rm -rf .venv')],
    ['a checkout', (n) => bash(`git checkout b${n}`)],
    ['a prompt', () => say('다시 해줘')],
    ['a failure', (n) => bash(`pytest t${n}.py`, 'ModuleNotFoundError', { isError: true })],
  ])('%s is a reason to install', (_, reason) => expect(found(times(4, (n) => [reason(n), install]))).toEqual([]))

  test('installing the project under work is no habit', () => {
    expect(found(times(4, (n) => [tweak(n), bash('pip install -e .', '', { seconds: 40 })]))).toEqual([])
  })
})

describe('serial-edits', () => {
  test('a long run of lone edits is a card that costs a read of the context each', () => {
    const [card] = play(warmUp, times(7, tweak)).cards
    expect(card.habit).toBe('serial-edits')
    expect(card.tally.cost.usd).toBeCloseTo(5 * 33_000 * 0.1 * 5e-6, 2)
    expect(card.tally.cost.ms).toBe(0)
  })

  const missed = call('MultiEdit', { file_path: 'src/cart.ts', edits: [] }, 'String not found', { isError: true })

  test('a batch that missed excuses single edits to its file, until the work moves on', () => {
    expect(found(warmUp, missed, read('src/cart.ts'), times(9, tweak))).toEqual([])
    expect(found(warmUp, missed, bash('make'), times(9, tweak))).toEqual(['serial-edits'])
  })

  test('a few cents are no card, however large a share of the session', () => {
    const cheap = eventsOf(warmUp, times(9, tweak)).map((event) => ({ ...event, model: 'claude-haiku-4-5' }))
    expect(cheap.reduce((state, event) => step(state, event).state, INITIAL).habits.cards).toEqual([])
  })

  test.each([
    ['sent together', times(8, (n) => together(tweak(n, 'a.c'), tweak(n, 'b.c')))],
    ['with a look between', times(12, (n) => [tweak(n), read(`f${n}.c`, { lines: 5 })])],
    ['that each correct the last', times(12, (n) => edit('a.c', `f(${n});\nx${n};`, `y${n};\nf(${n + 1});`))],
    ['asked for one by one', times(12, (n) => [say('Ora questo.'), tweak(n)])],
  ])('edits %s are no habit', (_, beats) => expect(found(warmUp, beats)).toEqual([]))
})

describe('bookkeeping', () => {
  const tick = (n) => call('TaskUpdate', { taskId: `${n}`, status: 'completed' })
  const plan = (status) => call('TodoWrite', { todos: [{ content: 'Ship', status }] })

  test('requests that only tick to-dos are a card', () => {
    expect(
      found(
        warmUp,
        times(5, (n) => [tick(n), tweak(n)]),
      ),
    ).toEqual(['bookkeeping'])
  })

  test('each request of a run counts, but not those that close the turn', () => {
    const [card] = play(
      warmUp,
      times(4, (n) => [tweak(n), tick(n), tick(n + 1)]),
      answer(),
    ).cards
    expect(card.tally).toMatchObject({ sightings: 6, cost: { ms: 0 } })
  })

  test('an update made before the fix does not break it', () => {
    const [card] = play(
      warmUp,
      times(6, (n) => [tweak(n), tick(n)]),
      { kind: 'fix', card: 1 },
      tweak(9),
    ).cards
    expect(card.decision.broken).toBe(0)
  })

  test.each([
    ['that close a turn', times(8, (n) => [say('Next.'), tweak(n), tick(n), answer()])],
    ["that close an agent's work", times(8, (n) => inAgent(`a${n}`, tweak(n), tick(n)))],
    ['that answer the user', times(8, (n) => [say('What is left?'), tick(n), call('TaskList', {}), answer()])],
    ['that ride with real work', times(8, (n) => together(tick(n), tweak(n)))],
    ['that lay out a plan', times(8, (n) => call('TaskCreate', { subject: `Step ${n}` }))],
    ['that open and close a plan', times(8, (n) => [say('Next.'), plan('pending'), tweak(n), plan('completed')])],
  ])('to-dos %s are no habit', (_, beats) => expect(found(warmUp, beats)).toEqual([]))

  test("a share of a session's first few requests proves nothing", () => {
    expect(found(times(5, (n) => [tick(n), tweak(n)]))).toEqual([])
  })
})
