import { describe, expect, test } from 'vitest'
import { INITIAL } from '../../../hooks/core/state.ts'
import { step } from '../../../hooks/core/step.ts'
import {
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

const found = (...beats) => play(say('Räum den Warenkorb auf.'), ...beats).habits
const failed = { isError: true }

describe('poll', () => {
  const peek = (id = 'b7', block = false) => call('TaskOutput', { task_id: id, block }, '<status>running</status>')
  const build = call(
    'Bash',
    { command: 'cargo build > out.log', run_in_background: true },
    'Running in background with ID: b7',
  )

  test('the third ask is a card that names the blocking command and costs no waiting time', () => {
    const ask = bash('sleep 90 && gh run view 41', 'in_progress', { seconds: 91 })
    expect(found(ask, ask)).toEqual([])
    const [card] = play(ask, ask, ask).cards
    expect(card.habit).toBe('poll')
    expect(card.fix).toContain('gh run watch')
    expect(card.tally.cost.ms).toBe(0)
  })

  test('asks about one job add up across tools', () => {
    expect(found(build, peek(), bash('tail -2 out.log', 'Compiling'), peek())).toEqual(['poll'])
  })

  test('the ask that brings the result is not counted', () => {
    const done = { ...peek(), output: '<status>completed</status>' }
    expect(found(peek(), peek(), done)).toEqual([])
    expect(play(peek(), peek(), peek(), done).cards[0].tally.sightings).toBe(2)
    expect(found(['queued', 'in_progress', 'completed success'].map((state) => bash('gh run view 4', state)))).toEqual(
      [],
    )
  })

  test('a few asks in the first seconds of a job are one short wait', () => {
    const hurried = eventsOf(build, peek(), peek(), peek()).map((event, n) => ({ ...event, atMs: 500 * n }))
    expect(hurried.reduce((state, event) => step(state, event).state, INITIAL).habits.cards).toEqual([])
  })

  test.each([
    ['blocking waits', times(4, () => peek('b7', true))],
    ['one look at each of several jobs', times(4, (n) => peek(`b${n}`))],
    ['asks that the user made', times(4, () => [say('¿Ya terminó?'), peek()])],
    ['asks at an interval that the user set', [say('Vérifie chaque 30 secondes.'), times(4, () => peek())]],
    ['requests to a server after each edit', times(4, (n) => [tweak(n), bash('curl localhost:4000/cart')])],
    ['different filters on one endpoint', times(4, (n) => bash(`curl localhost:4000/cart | jq .f${n}`))],
  ])('%s are no habit', (_, beats) => expect(found(beats)).toEqual([]))
})

describe('retry', () => {
  const deploy = (n) => bash('./deploy.sh', `12:0${n}:07 denied (request id: 7f3a${n}c) after ${n}1ms`, failed)

  test('the third like failure is a card, whatever its times and ids', () => {
    expect(found(times(3, deploy))).toEqual(['retry'])
  })

  test('an edit that keeps missing is a card, with reads between', () => {
    const miss = call('Edit', { file_path: 'a.rb', old_string: 'x', new_string: 'y' }, 'String not found', failed)
    expect(found(times(3, () => [miss, read('a.rb')]))).toEqual(['retry'])
  })

  test.each([
    ['one slow retry', times(2, () => bash('mvn test', 'BUILD FAILURE', { ...failed, seconds: 400 }))],
    ['single retries far apart', times(3, () => [times(2, deploy), bash('./deploy.sh', 'done')])],
    ['failures with a remedy between', times(4, (n) => [deploy(n), bash(`vault login ${n}`)])],
    ['failures that differ', ['dns', 'tls', 'quota'].map((cause) => bash('./deploy.sh', cause, failed))],
    ['different heredocs', times(4, (n) => bash(`python3 - <<E\nf(${n})\nE`, 'NameError', failed))],
    ['calls that the user refused', times(4, () => bash('./deploy.sh', "The user doesn't want to proceed", failed))],
    ['tries that the user ordered', [say('Versuch es fünfmal.'), times(4, deploy)]],
  ])('%s: no habit', (_, beats) => expect(found(beats)).toEqual([]))
})

describe('churn', () => {
  const flip = (n) => (n % 2 ? edit('app.py', 'a or b', 'a and b') : edit('app.py', 'a and b', 'a or b'))

  test('a change that keeps coming and going is a card, by edits or by writes', () => {
    expect(found(times(4, flip))).toEqual(['churn'])
    expect(found(times(5, (n) => write('app.toml', `mode = ${n % 2}`)))).toEqual(['churn'])
  })

  const thereAndBack = (file, ...between) => [edit(file, 'a', 'b'), edit(file, 'b', 'a'), between, edit(file, 'a', 'b')]
  const red = bash('pytest', '1 failed in 1s', failed)

  test('made, undone and made again is one occurrence, and a second is a card', () => {
    expect(found(thereAndBack('x.py'))).toEqual([])
    expect(found(thereAndBack('x.py'), thereAndBack('y.py'))).toEqual(['churn'])
    expect(found(times(4, (n) => [flip(n), red]))).toEqual(['churn'])
  })

  test.each([
    ['seeing the test of each of several fixes fail', times(3, (n) => thereAndBack(`f${n}.py`, red))],
    ['taking a fix out to see its test fail', times(3, (n) => [flip(n), bash('pytest test_app.py')])],
    ['the user changing their mind', times(6, (n) => [say('いや、戻して。'), flip(n)])],
  ])('%s is no habit', (_, beats) => expect(found(beats)).toEqual([]))
})

describe('rerun', () => {
  const suite = (pipe = '', seconds = 5) =>
    bash(`cargo test${pipe}`, 'test result: ok. 80 passed; 0 failed', { seconds })

  test('the third run is a card that cites all three and charges for two', () => {
    expect(found(suite(), suite())).toEqual([])
    const [card] = play(suite(' | head'), suite(' | tail'), suite(' | grep ok')).cards
    expect(card.habit).toBe('rerun')
    expect(card.tally.evidence.map(({ cost }) => cost.ms)).toEqual([0, 7_000, 7_000])
    expect(card.fix).toContain('Save the output of `cargo test` to a file')
  })

  test('one repeat is enough when it takes minutes', () => {
    expect(found(suite('', 200), suite('', 200))).toEqual(['rerun'])
  })

  test('a commit that is due excuses one repeat only', () => {
    expect(found(say('Fix it and commit.'), slow, slow, slow)).toEqual(['rerun'])
  })

  test('one more run after wrapping up may guard a commit, and a third cannot', () => {
    const wrapUp = (n) => [tweak(n, 'CHANGELOG.md'), slow]
    expect(found(slow, wrapUp(0))).toEqual([])
    expect(found(slow, wrapUp(0), wrapUp(1))).toEqual(['rerun'])
  })

  test('a card stays true of other checks, and leaves room for a flaky one', () => {
    const [card] = play(suite(), suite(), suite(), bash('cargo clippy'), bash('cargo clippy')).cards
    expect(card.tally.sightings).toBe(3)
    expect(card.title).toMatch(/`cargo test` again.*\(and others\)$/)
    expect(card.fix).toMatch(/or any check.*flaky/)
  })

  test('a slow command that is no check counts only when run straight away behind another pipe', () => {
    const report = (pipe, seconds = 30) => bash(`./report.sh${pipe}`, 'rows', { seconds })
    const pipes = [' | head', ' | tail', ' | grep total']
    expect(found(pipes.map((pipe) => report(pipe)))).toEqual(['rerun'])
    expect(found(pipes.map((pipe) => report(pipe, 2)))).toEqual([])
    expect(found(pipes.map((pipe, n) => [tweak(n), report(pipe)]))).toEqual([])
    expect(found(times(3, () => report(' | tail')))).toEqual([])
  })

  test('prose, a log and a compaction change nothing', () => {
    expect(found(suite(' > run.log'), tweak(0, 'README.md'), suite(), compaction(), suite())).toEqual(['rerun'])
  })

  test('an order to test after each change does not ask for runs with no change', () => {
    expect(
      found(
        say('Always run the tests after each change.'),
        times(3, () => suite()),
      ),
    ).toEqual(['rerun'])
  })

  const slow = suite('', 200)
  test.each([
    ['a prompt', [say('もう一度')]],
    ['a shell edit', [bash("sed -i 's/a/b/' src/lib.rs")]],
    ["an agent's edit", [inAgent('a1', tweak(0))]],
    ["the user's own edit", [{ kind: 'tree-changed' }]],
    ['an install', [bash('cargo fetch')]],
    ['staging a commit', [bash('git add -A')]],
    ['a tool that the ledger cannot see into', [call('mcp__ide__rename', { to: 'b' })]],
  ])('%s is a reason to run again', (_, between) => expect(found(slow, between, slow)).toEqual([]))

  test.each([
    ['a run that guards a commit', [slow, bash('cargo test && git commit -am x', '', { seconds: 200 })]],
    ['one more run when a commit was asked for', [say('Corrige et fais un commit.'), slow, tweak(0, 'NEWS.md'), slow]],
    ['one more run after looking over the changes', [slow, bash('git diff'), slow]],
    ['a run by each of several agents', times(4, (n) => inAgent(`a${n}`, slow))],
    ['a hunt for a flaky test', [say('Запусти тесты 5 раз.'), times(5, () => slow)]],
    [
      'a hunt that a brief asks for',
      inAgent(
        'a1',
        say('Run the suite ten times.'),
        times(5, () => slow),
      ),
    ],
    ['a docs build after prose', times(3, (n) => [tweak(n, 'guide.md'), bash('npm run docs:build')])],
    [
      'a check that its wrapper never started',
      times(3, (n) => [tweak(n), bash('timeout 9 cargo test | tail', 'timeout: not found'), suite()]),
    ],
    ['a second look now and then', times(3, () => [say('Weiter.'), suite(' | head'), suite(' | tail')])],
  ])('%s is no habit', (_, beats) => expect(found(beats)).toEqual([]))
})

describe('reread', () => {
  test('lines that are still in the context are a card, by any tool', () => {
    const part = read('a.go', { offset: 20, limit: 70 })
    expect(found(read('a.go'), part, bash('cat a.go', source(100)))).toEqual(['reread'])
  })

  test("the host's notice that a file is unchanged counts too", () => {
    const again = { ...read('a.go'), output: 'File unchanged since last read.' }
    expect(found(read('a.go'), again, again)).toEqual(['reread'])
  })

  test.each([
    ['paging', times(5, (n) => read('a.go', { offset: 1 + 80 * n, limit: 100 }))],
    ['reading after each change', times(4, (n) => [read('a.go'), tweak(n, 'a.go')])],
    ['reading after a formatter', times(4, () => [read('a.go'), bash('gofmt -w .')])],
    ['reading after each compaction', times(4, () => [read('a.go'), compaction()])],
    ['reading in separate agents', times(4, (n) => inAgent(`a${n}`, read('a.go')))],
    ['reading a file that changes by itself', times(4, (n) => read('a.go', { seed: `v${n}` }))],
    ['glancing at a few lines', [read('a.go'), times(4, (n) => read('a.go', { offset: 1 + n, limit: 20 }))]],
  ])('%s is no habit', (_, beats) => expect(found(beats)).toEqual([]))
})

describe('fan-out', () => {
  const JOB = 'Revisa todos los cambios de esta rama y dime qué errores encuentras en el módulo'
  const agent = (prompt, more = {}) =>
    call('Agent', { prompt, description: 'Revisar', ...more }, 'Nada.', { seconds: 60 })

  test('the same job a third time is a card, even with a word added', () => {
    expect(found(agent(JOB), agent(JOB), agent(`${JOB}, otra vez`))).toEqual(['fan-out'])
  })

  test.each([
    ['side by side', together(agent(JOB), agent(JOB), agent(JOB))],
    ['in the background', times(3, () => agent(JOB, { run_in_background: true }))],
    ['with one template for different parts', ['pagos', 'envíos', 'cuentas'].map((part) => agent(`${JOB} ${part}`))],
    ['of different kinds', times(3, (n) => agent(JOB, { subagent_type: `kind${n}` }))],
    ['after each round of edits', times(3, (n) => [agent(JOB), tweak(n)])],
  ])('agents %s are no habit', (_, beats) => expect(found(beats)).toEqual([]))
})
