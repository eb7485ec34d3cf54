import fc from 'fast-check'
import { expect, test } from 'vitest'
import { INITIAL } from '../../hooks/core/state.ts'
import { step } from '../../hooks/core/step.ts'
import { linesOf } from '../../hooks/transcript/lines.ts'
import { Translator } from '../../hooks/transcript/translator.ts'
import { assistant, jsonl, replay, result, row, use, user } from './rows.ts'

const said = (text) => ({ type: 'text', text })
const bash = (id, command) => use(id, 'Bash', { command })
const inAgent = (agentId) => ({ isSidechain: true, agentId })
const prompts = (events) => events.filter((event) => event.kind === 'prompt').map((event) => event.text)

test('one message on three lines that are not adjacent is one request, paid for once', async () => {
  const { ledger } = await replay([
    user(0, 'Look around'),
    assistant(2, 'm1', said('Looking.')),
    assistant(3, 'm1', bash('t1', 'ls')),
    result(4, 't1', 'a'),
    assistant(4, 'm1', bash('t2', 'pwd')),
    result(5, 't2', '/app'),
  ])
  expect(ledger.totals).toMatchObject({ requests: 1, calls: 2 })
  expect(ledger.totals.usd).toBeCloseTo((10 + 5_000 + 500) * 5e-6, 8)
  expect(ledger.calls.map((call) => call.request.callCount)).toEqual([2, 2])
})

test("a large subagent counts toward the cost, and not toward the main loop's context", async () => {
  const big = assistant(3, 'a1', said('Found it.'), inAgent('x'))
  big.message.usage.cache_read_input_tokens = 900_000
  const { ledger } = await replay([user(0, 'Go'), assistant(1, 'm1', said('Asking.')), big])
  expect(ledger.loops.main.contextTokens).toBe(50_010)
  expect(ledger.totals).toMatchObject({ requests: 2, agents: 1 })
})

test("subagents' files are woven in by time, once, and another session's are left out", async () => {
  const work = (agent, second, more = {}) => [
    assistant(second, `m-${agent}`, bash(`t-${agent}`, `ls ${agent}`), { ...inAgent(agent), ...more }),
    result(second + 1, `t-${agent}`, 'ok', { ...inAgent(agent), ...more }),
  ]
  const nested = (agentId, rows) =>
    rows.map((message) => ({ ...message, type: 'progress', data: { type: 'agent_progress', agentId, message } }))
  const { events } = await replay({
    's1.jsonl': jsonl([user(0, 'Go'), ...nested('own', work('own', 10)), ...nested('nested', work('nested', 30))]),
    's1/subagents/agent-own.jsonl': jsonl(work('own', 10)),
    's1/subagents/workflows/wf_1/agent-deep.jsonl': jsonl(work('deep', 40)),
    'agent-beside.jsonl': jsonl(work('beside', 20)),
    'agent-stranger.jsonl': jsonl(work('stranger', 25, { sessionId: 's2' })),
  })
  expect(events.filter((event) => event.kind === 'call').map((event) => event.loop)).toEqual([
    'own',
    'beside',
    'nested',
    'deep',
  ])
})

test('inline subagents with no id are told apart by their parents', async () => {
  const chain = (uuid, parentUuid) => ({ isSidechain: true, uuid, parentUuid })
  const { ledger } = await replay([
    user(0, 'One job', chain('a', null)),
    user(0, 'Another job', chain('b', null)),
    assistant(1, 'm1', said('One done'), chain('a2', 'a')),
    assistant(1, 'm2', said('Another done'), chain('b2', 'b')),
  ])
  expect(ledger.totals).toMatchObject({ agents: 2, turns: 0 })
})

test('a damaged line is skipped and counted; a BOM, CRLF, blank lines and comments are not damage', async () => {
  const lines = [
    '// made by hand',
    jsonl([user(0, 'First')]),
    '',
    '{"type":"user","mess',
    '17',
    jsonl([user(1, 'Second')]),
  ]
  const { events, damaged } = await replay({ 's1.jsonl': `\ufeff${lines.join('\r\n')}` })
  expect([prompts(events), damaged]).toEqual([['First', 'Second'], 2])
})

test("only the user's own words are prompts", async () => {
  const queued = (prompt) => row(9, { type: 'attachment', attachment: { type: 'queued_command', prompt } })
  const { events } = await replay([
    user(0, [said('<ide_opened_file>a.ts</ide_opened_file>'), said('Fix the <b> tag')]),
    user(1, 'Base directory for this skill', { isMeta: true }),
    user(2, 'This session is being continued', { isCompactSummary: true }),
    user(2, 'A record in the place of a summary', { rowSource: 'hook' }),
    user(3, '[Request interrupted by user]'),
    user(4, '<command-name>/model</command-name>'),
    user(4, '<local-command-stdout>Set</local-command-stdout>'),
    user(5, 'From a peer', { origin: { kind: 'peer' } }),
    user(6, '<command-name>/review</command-name><command-args>12</command-args>'),
    assistant(7, 'm1', said('Reviewing.')),
    queued('and skip the docs'),
    queued('<task-notification><task-id>b1</task-id><status>completed</status></task-notification>'),
  ])
  expect(prompts(events)).toEqual(['Fix the <b> tag', '/review 12', 'and skip the docs'])
  expect(events).toContainEqual(expect.objectContaining({ kind: 'task-ended', taskId: 'b1' }))
})

test.each([
  ["the runner's printed time", 'pytest', '=== 3 passed in 2.50s ===', 500, [], 2_500],
  ['the last progress row', 'make all', '', 500, [{ type: 'bash_progress', elapsedTimeSeconds: 8 }], 9_000],
  ['a second for a command that only looks', 'git status', '', 500, [], 1_000],
  ['a second where no command could have run so long', './deploy.sh', '', 4_000, [], 1_000],
  ['the time to the result, failing all that', 'make all', '', 40, [], 40_000],
])('a wait at a permission prompt is not work: %s', async (_title, command, output, seconds, progress, workedMs) => {
  const { ledger } = await replay([
    assistant(0, 'm1', bash('t1', command)),
    ...progress.map((data) => row(seconds, { type: 'progress', parentToolUseID: 't1', data })),
    result(seconds, 't1', output),
  ])
  expect(ledger.calls[0].workedMs).toBe(workedMs)
})

test('parallel calls share their time', async () => {
  const { ledger } = await replay([
    assistant(0, 'm1', bash('t1', 'make a')),
    assistant(0, 'm1', bash('t2', 'make b')),
    result(30, 't1', ''),
    result(31, 't2', ''),
  ])
  expect(ledger.calls.map((call) => call.workedMs)).toEqual([30_000, 1_000])
})

test('a failure counts even when a pipe hid its exit code', async () => {
  const { ledger } = await replay([
    assistant(0, 'm1', bash('t1', 'pytest | tail -1')),
    result(1, 't1', '=== 2 failed, 9 passed in 1.0s ==='),
  ])
  expect(ledger.calls[0].outcome).toBe('failed')
})

test('lines come out whole wherever the bytes were cut', async () => {
  const lines = fc.array(fc.string({ unit: 'grapheme', minLength: 1 }))
  const property = fc.asyncProperty(lines, fc.integer({ min: 1, max: 9 }), async (given, size) => {
    const bytes = new TextEncoder().encode(given.join('\n'))
    async function* pieces() {
      for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size)
    }
    const read = []
    for await (const batch of linesOf(pieces())) read.push(...batch)
    expect(read).toEqual(given)
  })
  await fc.assert(property, { seed: 1 })
})

test('rows of any shape leave the totals finite', () => {
  const or = (...values) =>
    fc.oneof(fc.constantFrom(...values), fc.constantFrom(...values), fc.jsonValue({ maxDepth: 1 }))
  const input = fc.dictionary(
    fc.constantFrom('command', 'file_path', 'edits', 'todos', 'prompt', 'description'),
    or('npm test', '/a'),
  )
  const ids = or('a', 'b', '__proto__')
  const name = or('Bash', 'Read', 'MultiEdit', 'Write', 'Agent', 'TodoWrite', 'TaskUpdate', 'ExitPlanMode')
  const block = fc.record({
    type: or('text', 'tool_use', 'tool_result'),
    id: ids,
    tool_use_id: ids,
    name,
    input,
    text: or('x'),
    content: or('y'),
  })
  const message = fc.record({
    id: ids,
    model: or('constructor'),
    usage: or({ input_tokens: 1 }),
    content: fc.array(block),
  })
  const rows = fc.record({
    type: or('user', 'assistant'),
    timestamp: or('2026-01-01T00:00:00Z'),
    isSidechain: or(false),
    message,
    toolUseResult: or({}),
  })
  const property = fc.property(fc.array(rows, { size: 'medium' }), (given) => {
    let state = INITIAL
    const translator = new Translator((event) => {
      state = step(state, event).state
    })
    for (const each of given) translator.take(each)
    translator.end()
    const { usd, ms, tokens } = state.ledger.totals
    expect([usd, ...[ms, tokens].flatMap(Object.values)].filter((sum) => !Number.isFinite(sum))).toEqual([])
  })
  fc.assert(property, { seed: 2, numRuns: 40 })
})

test('what an older version wrote only in its queue is a prompt, once, unless it was taken back', async () => {
  const queue = (operation, content) => row(1, { type: 'queue-operation', operation, content })
  const sent = (text) => [queue('enqueue', text), queue('remove')]
  const reply = (id, version) => assistant(2, id, said('Working.'), { version })
  const { events } = await replay([
    user(0, 'Start'),
    queue('enqueue', 'taken back'),
    queue('popAll', 'taken back'),
    ...sent('/model'),
    ...sent('never amend'),
    reply('m1', '2.1.29'),
    ...sent('attached too'),
    row(2, { type: 'attachment', attachment: { type: 'queued_command', prompt: 'attached too' } }),
    reply('m2', '2.1.95'),
    queue('enqueue', 'next turn'),
    queue('dequeue'),
    user(3, 'next turn'),
    ...sent('removed unread'),
    reply('m3', '2.1.358'),
  ])
  expect(prompts(events)).toEqual(['Start', 'never amend', 'attached too', 'next turn'])
})
