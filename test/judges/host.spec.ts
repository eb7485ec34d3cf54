import { expect, test } from 'vitest'
import { runHeadless, startHeadless } from '../../scripts/harness/headless.ts'
import { bash, call, hold } from '../../scripts/harness/reply.ts'
import { openTerminal } from '../../scripts/harness/terminal.ts'
import { until } from '../../scripts/harness/until.ts'
import { sandbox } from '../harness/sandbox.ts'
import { occurrences } from '../host/project.ts'
import { replyWith } from './bench.ts'

const FIX = 'Merge the rest, then check once.'
const FINDING = { slug: 'many-merges', rows: [1, 2, 3], title: 'Claude keeps merging one branch at a time', fix: FIX }
const sized = (reply, contextTokens) => ({ ...reply, usage: { contextTokens } })
const merges = (count) => Array.from({ length: count }, (_, n) => sized(bash(`git merge main -m ${n}`), 60_000))
const work = ({ index }) => sized(bash(`echo ${index}`), 40_000 + 200 * index)
const isProcess = (request) => request.system.includes('stacked-review')
const fullReply = () => ({ text: replyWith(), usage: { cacheReadTokens: 0, outputTokens: 900 } })
const dollars = (text, pattern) => [...text.matchAll(pattern)].reduce((sum, [, usd]) => sum + Number(usd), 0)

async function costsOf(session) {
  const { text } = await session.send('/saver debug')
  const sessionUsd = dollars(text, /^ {2}claude-\S+: \$([\d.]+)$/gm)
  return { text, sessionUsd, judgesUsd: dollars(text, /judge: \d+×, \$([\d.]+)/g) }
}

test.each([
  ['one turn of 400 calls', 1, 400],
  ['40 short turns', 40, 3],
])('over %s the judges run, within a hundredth of the cost', { timeout: 120_000 }, async (_, turns, calls) => {
  const main = (request) =>
    request.index % (calls + 1) === calls ? sized({ text: 'Done.' }, 40_000 + 200 * request.index) : work(request)
  const box = await sandbox({ script: { main, auxiliary: fullReply } })
  const session = startHeadless(box, { timeoutMs: 110_000 })
  for (let turn = 0; turn < turns; turn++) await session.send(`Do part ${turn}`)
  const { text, sessionUsd, judgesUsd } = await costsOf(session)
  expect(text).toContain('opening run unused')
  expect(judgesUsd).toBeGreaterThan(0)
  expect(judgesUsd).toBeLessThanOrEqual(sessionUsd / 100)
})

test.each([
  ['a rate limit', { status: 429 }, 'the API answered 429'],
  ['junk', 'Sure! Here is my analysis.', 'the reply was not the JSON asked for'],
])('%s leaves no card, and the judges back off', { timeout: 60_000 }, async (_, reply, cause) => {
  const main = (request) => (request.index % 2 === 1 ? 'Done.' : merges(request.index + 1).at(-1))
  const box = await sandbox({ options: { judge_budget_percent: 100 }, script: { main, auxiliary: () => reply } })
  const session = startHeadless(box)
  for (const text of ['Merge it', 'And the next', 'Das dauert zu lange']) await session.send(text)
  const hasFailed = async () => (await costsOf(session)).text.includes(`(pace): failed, ${cause}`) || undefined
  await until(hasFailed, () => 'The run never failed.')
  const asked = box.model.all('auxiliary').length
  for (const text of ['Too slow', '遅い', 'Hurry']) await session.send(text)
  const { text } = await costsOf(session)
  expect(box.model.all('auxiliary')).toHaveLength(asked)
  expect(text).toContain('backing off')
  expect(text).not.toContain('Cards:')
})

test('/saver check always answers in headless, and a resume buys no second opening run', async () => {
  const main = [...merges(3), 'Done.', sized({ text: 'Sorry.' }, 60_000), 'Sorry again.']
  const box = await sandbox({ script: { main, auxiliary: [replyWith(), replyWith(FINDING), 'Junk'] } })
  const session = startHeadless(box)
  expect((await session.send('/saver check')).text).toContain('too little work')
  await session.send('Merge them')
  await session.send('Why is this so slow?')
  await until(
    async () => (await costsOf(session)).text.includes('(pace): 0 cards') || undefined,
    () => 'The opening run never ended.',
  )
  expect((await session.send('/saver check')).text).toContain(`1. ${FINDING.title} → ${FIX}`)
  expect((await session.send('/saver check')).text).toContain('The process judge gave no answer')
  const before = await costsOf(session)
  await session.exit()

  const resumed = startHeadless(box, { args: ['--continue'] })
  await resumed.send('/saver debug')
  await resumed.send('Still so slow')
  const after = await costsOf(resumed)
  expect(box.model.all('auxiliary')).toHaveLength(3)
  expect(after.text).toContain('opening run used')
  expect(after.text).toContain(`many-merges: ${FINDING.title}`)
  expect(after.judgesUsd).toBe(before.judgesUsd)

  const off = await sandbox({ options: { judges: false } })
  expect((await runHeadless(off, '/saver check')).text).toContain('The judges are off')
})

test('a session adopted mid-way is checked at once, and a process fix is one re-plan for the main loop', async () => {
  const agent = call('Agent', { description: 'Look', prompt: 'List the files.', run_in_background: false })
  const judging = hold(replyWith(FINDING))
  const auxiliary = (request) => (isProcess(request) ? judging(request) : replyWith())
  const steps = [...merges(10), sized({ text: 'Merged.' }, 60_000), agent, 'Looked.']
  const main = ({ index }) => steps[index] ?? { stopReason: 'refusal' }
  const box = await sandbox({ script: { main, auxiliary } })
  const { sessionId } = await runHeadless({ ...box, args: [] }, 'Merge them')
  const terminal = await openTerminal(box, { columns: 130, args: ['--resume', sessionId] })
  await terminal.waitFor('longhaul is checking')
  await terminal.submit('/saver check')
  await terminal.waitFor('A check is under way')
  judging.release()
  await terminal.waitFor('The check found 1 new card')
  await terminal.waitFor(`longhaul: 1. ${FINDING.title}`)
  await terminal.submit('/saver fix 1')
  await terminal.waitFor('Fix 1 sent')
  await terminal.submit('Go on')
  await terminal.waitFor('Looked.')
  expect(occurrences(box.model.all('main').at(-1).text, FIX)).toBe(1)
  expect((await box.model.waitFor('subagent')).text).not.toContain(FIX)
  await terminal.waitFor('Last turn ended in a refusal')
})

test('a judge that answers after /clear is dropped', async () => {
  const late = hold(replyWith(FINDING))
  const box = await sandbox({ script: { main: [...merges(3), 'Merged.', 'Sorry.', 'Fresh.'], auxiliary: late } })
  const terminal = await openTerminal(box)
  await terminal.submit('Merge them')
  await terminal.waitFor('Merged.')
  await terminal.submit('Hurry up')
  await terminal.waitFor('Sorry.')
  await box.model.waitFor('auxiliary')
  await terminal.submit('/clear')
  await terminal.waitFor('Claude gets a brief')
  late.release()
  await terminal.submit('Something else')
  await terminal.waitFor('Fresh.')
  await terminal.submit('/saver debug')
  await terminal.waitFor('opening run unused')
  expect(await terminal.screen()).not.toMatch(/Cards:|process judge|Faults/)
})

test('the band names a running workflow, its stage, its agents and their calls', async () => {
  const script = `export const meta = { name: 'tidy', description: 'Tidy up', phases: [{ title: 'Scan' }, { title: 'Mend' }] }
phase('Scan')
await agent('Scan the sources')
phase('Mend')
await agent('Mend what was found')`
  const workflow = [bash('ls'), bash('pwd'), 'Scanned.', hold('Mended.')]
  const main = [call('Workflow', { script }), 'Launched.']
  const box = await sandbox({ allow: ['Bash', 'Workflow'], script: { main, workflow, auxiliary: () => replyWith() } })
  const terminal = await openTerminal(box)
  await terminal.submit('Run a workflow')
  await terminal.waitFor('▸ tidy · Mend · 2 agents · 2 calls')
  expect((await box.model.waitFor(isProcess)).text).toContain("agent('Mend what was found')")
})
