import { expect, test } from 'vitest'
import { handoffOf } from '../../hooks/core/record/render/context.ts'
import { bash, call, compaction, inAgent, read, say, times, tweak } from '../scene.ts'
import { factsAfter, factsOf, handoff, NOW, recordOf, under } from './session.ts'

const failing = (error: string) =>
  bash('go test ./... | tail', `--- FAIL: TestTotal (0.01s)\n    cart_test.go:9: ${error}\nFAIL`)

test('ten posted replies each show as done', () => {
  const post = (n: number) =>
    bash(
      `gh api repos/a/b/pulls/1/comments/90${n}/replies -f body="Fixed"`,
      '{"user":{"url":"https://example.com/me"}}',
    )
  const done = under(handoff(say('Reply to all'), times(10, post), compaction()), 'Already done')
  for (let n = 0; n < 10; n++) expect(done).toContain(`comments/90${n}/replies`)
  expect(done).not.toContain('example.com/me')
})

test('replies posted in a loop keep their ids', () => {
  expect(
    factsOf(bash('for id in 71 72; do gh api repos/a/b/comments/$id/replies -f body=ok; done')).deeds[0]?.text,
  ).toContain('71 72')
})

test('a push is called done only when it is known to be', () => {
  const outcomes = (...beats: Parameters<typeof factsOf>) => factsOf(...beats).deeds.map(({ outcome }) => outcome)
  expect(outcomes(bash('git push'))).toEqual(['done'])
  expect(outcomes(bash('git push', 'error: failed to push', { isError: true }))).toEqual([])
  expect(outcomes(bash('git push 2>&1 | tail -1', 'error: failed to push'))).toEqual(['unsure'])
  expect(outcomes(bash('git push && npm publish', 'E403', { isError: true }))).toEqual(['unsure', 'unsure'])
})

test("a subagent's edits, commits and outside actions count, and a server's look-ups do not", () => {
  const facts = factsOf(
    inAgent(
      'helper',
      tweak(1),
      bash('git commit -m x', '[main 1a2b3c4] Raise the limit'),
      call('mcp__tracker__get_issue', {}),
      call('mcp__tracker__create_issue', { title: 'Slow' }, '{"url":"https://example.com/7"}'),
    ),
  )
  expect(facts.files.map(({ path }) => path)).toEqual(['/work/shop/src/cart.ts'])
  expect(facts.deeds.map(({ text, result }) => [text, result])).toEqual([
    ['Raise the limit', '1a2b3c4'],
    ['mcp__tracker__create_issue title=Slow', 'https://example.com/7'],
  ])
})

test('two failed fixes keep their errors, and the third is unverified', () => {
  const text = handoff(
    say('Fix the total'),
    tweak(1, 'a.go'),
    failing('got 3'),
    tweak(2, 'b.go'),
    failing('nil map'),
    tweak(3, 'c.go'),
  )
  expect(under(text, 'Failed')).toMatch(/after edits to `a.go`.*got 3.*after edits to `b.go`.*nil map/s)
  expect(under(text, 'Checks')).toContain(
    '`go test ./...`: FAILED (`TestTotal`), before later edits\nUnverified, with no check since their edit: `c.go`\n',
  )
})

test('a pass clears its failures, and prose does not make it stale', () => {
  const text = handoff(failing('got 3'), tweak(1), bash('go test ./...', 'ok  \tshop\t0.1s'), tweak(2, 'README.md'))
  expect(under(text, 'Checks')).toContain('`go test ./...`: passed\n\n')
  expect(text).not.toContain('got 3')
})

test('a check whose result a pipe hid is not called passed', () => {
  expect(factsOf(bash('go build ./... | head')).checks[0]?.verdict).toBe('unknown')
})

test('an agent and a dev server are listed over a handover, until each ends', () => {
  const first = factsOf(
    call('Agent', { description: 'Audit', run_in_background: true }, '', { result: { agentId: 'a1' } }),
    bash('npm run dev', '', { result: { backgroundTaskId: 'b1' } }),
  )
  const second = factsAfter(first, bash('make soak', '', { result: { backgroundTaskId: 'b2' } }))
  expect(under(handoffOf(recordOf(second), NOW), 'Started')).toContain(
    '- agent `a1`: `Audit`\n- server `b1`: `npm run dev`\n- command `b2`',
  )
  expect(
    factsAfter(second, { kind: 'task-ended', taskId: 'a1' }, call('TaskStop', { task_id: 'b1' })).running.map(
      ({ id }) => id,
    ),
  ).toEqual(['b2'])
})

test('files that were read never push out one that was edited', () => {
  const { files } = factsOf(
    tweak(1),
    times(600, (n) => read(`src/f${n}.ts`, { lines: 1 })),
  )
  expect(files).toHaveLength(500)
  expect(files[0]?.path).toBe('/work/shop/src/cart.ts')
})
