import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runHeadless, startHeadless } from '../../scripts/harness/headless.ts'
import { bash, hold } from '../../scripts/harness/reply.ts'
import { writeFiles } from '../../scripts/harness/sandbox.ts'
import { openTerminal } from '../../scripts/harness/terminal.ts'
import { until } from '../../scripts/harness/until.ts'
import { sandbox } from '../harness/sandbox.ts'
import { at, files, NOTES, occurrences, recordsIn, reruns } from './project.ts'

const ASK = 'Move the tax code to cents, and never touch the public API.'
const ANSWER = 'Shall I convert the invoices too?'
const FIX = 'Trust the last test run.'
const grown = [bash('ls'), at(210_000, ANSWER)]

const isForNotes = (request) => request.newText.includes('comes from longhaul')

async function open({ notes = () => NOTES, verdict = 'No verdict.', ...script }, options = {}, more = {}) {
  const auxiliary = (request) => (isForNotes(request) ? notes() : verdict)
  const all = { main: grown, auxiliary, compaction: () => '<summary>A summary.</summary>', ...script }
  const box = await sandbox({
    files,
    script: all,
    options: { judges: false, countdown_seconds: 1, ...options },
    ...more,
  })
  return {
    box,
    asked: (text) => box.model.waitFor((request) => request.class === 'main' && request.newText.includes(text)),
  }
}

async function started(...args) {
  const opened = await open(...args)
  const terminal = await openTerminal(opened.box, { columns: 120 })
  await terminal.submit(ASK)
  return { ...opened, terminal }
}

test('notes are written ahead, the countdown ends in a fresh session that has it all, and one key goes back', async () => {
  const [notes, answer] = [hold(NOTES), hold(at(212_000, ANSWER))]
  const { box, terminal, asked } = await started(
    { main: [...reruns, at(210_000, bash('ls')), answer], notes },
    { countdown_seconds: 2 },
  )
  await box.model.waitFor(isForNotes)
  await terminal.submit(`/saver fix 1 ${FIX}`)
  await terminal.waitFor('Fix 1 sent')
  answer.release()
  await terminal.waitFor('Writing notes')
  notes.release()
  await terminal.waitFor(/Handover in \ds.*1: Not now/)
  await terminal.waitFor('Fresh session')
  expect(await terminal.waitFor(ANSWER)).not.toContain('npm test')
  expect([box.model.all('main').length, box.model.all(isForNotes).length]).toEqual([5, 1])

  await terminal.submit('Yes please')
  const { text, toolResults } = await asked('Yes please')
  expect([ASK, 'Convert the invoice totals.', FIX].map((part) => occurrences(text, part))).toEqual([1, 1, 1])
  expect(text).toContain(ANSWER)
  expect(toolResults).toEqual([])

  await terminal.waitFor('Done.')
  await terminal.submit('/sweet-spot undo')
  await terminal.waitFor('npm test')
  await terminal.submit('Back here')
  expect((await asked('Back here')).toolResults).toHaveLength(4)
})

test('1 puts the handover off, typing stops the countdown, and asap brings it on', async () => {
  const main = [...grown, at(215_000, 'Still small enough.'), at(240_000, 'Large again.')]
  const { terminal } = await started({ main }, { countdown_seconds: 30 })
  await terminal.waitFor('Handover in')
  await terminal.press('1')
  await terminal.waitFor('The next handover comes at 235k')
  await terminal.submit('More')
  await terminal.waitFor('Still small enough.')
  await terminal.submit('/sweet-spot status')
  expect(await terminal.waitFor(/235k[\s\S]*request/)).not.toContain('Handover in')
  await terminal.submit('Even more')
  await terminal.waitFor('Handover in')
  await terminal.type('Wait')
  await terminal.waitForGone('Handover in')
  await terminal.press('C-u')
  await terminal.submit('/sweet-spot asap')
  await terminal.waitFor('Handover in')
})

test('an automatic compaction mid-turn is answered at once, the turn finishes, and it is still small after --continue', async () => {
  const [notes, crossing] = [hold(NOTES), hold(at(370_000, bash('echo latest-result')))]
  const main = [
    bash('echo early-result'),
    ...Array(8).fill(bash('pwd')),
    at(360_000, bash('ls')),
    crossing,
    'Turn finished.',
  ]
  const { box, terminal, asked } = await started({ main, notes })
  await box.model.waitFor(isForNotes)
  notes.release()
  await until(
    async () => (await recordsIn(box))[0]?.notes,
    () => 'no notes were saved',
  )
  crossing.release()
  expect(await terminal.waitFor('Turn finished.')).not.toContain('Convert the invoice totals.')
  expect(await terminal.scrollback()).toContain("longhaul's record")
  const after = box.model.all('main').at(-1)
  expect(after.text).toContain('Convert the invoice totals.')
  expect(after.toolResults.at(-1)).toBe('latest-result')
  expect(after.toolResults).not.toContain('early-result')
  await terminal.exit()

  await runHeadless(box, 'Next day', { args: ['--continue'] })
  const resumed = await asked('Next day')
  expect([occurrences(resumed.text, ASK), resumed.toolResults.includes('early-result')]).toEqual([1, false])
  expect(box.model.all('compaction')).toEqual([])
})

test.each([
  ['internal-handoff', [0, 1]],
  ['builtin-compact', [1, 0]],
])(
  "with in_turn and %s a long turn is compacted in place, and the host's own setting is put back",
  async (method, calls) => {
    const isCompacted = (request) => request.text.includes('longhaul-record')
    const main = (request) => {
      if (request.index === 0) return bash('ls')
      if (!isCompacted(request))
        return request.index < 60 ? at(200_000, bash(`sleep 0.1; echo ${request.index}`)) : 'Never compacted.'
      return request.newText.includes('window=')
        ? 'Turn finished.'
        : bash('echo "window=[$CLAUDE_CODE_AUTO_COMPACT_WINDOW]"')
    }
    const { box } = await open({ main }, { in_turn: true, handoff_method: method })
    expect((await runHeadless(box, ASK)).text).toBe('Turn finished.')
    expect(box.model.all('main').at(-1).toolResults.at(-1)).toBe('window=[]')
    expect([box.model.all('compaction').length, box.model.all(isForNotes).length]).toEqual(calls)
  },
)

test.each([
  ['the record', NOTES, 'Convert the invoice totals.'],
  ["after junk for notes, Claude Code's summary", 'API Error: 529', 'A summary.'],
])('headless, %s replaces the context ahead of the next prompt, with no stray result', async (_, notes, carried) => {
  const main = [...Array(9).fill(bash('pwd')), at(210_000, ANSWER), 'Second answer.']
  const { box, asked } = await open({ main, notes: () => notes })
  const session = startHeadless(box)
  await session.send(ASK)
  await until(
    async () => (await session.send('/sweet-spot status')).text.includes('ahead of the next request'),
    () => 'it never began',
  )
  expect((await session.send('Yes please')).text).toBe('Second answer.')
  const { text, toolResults } = await asked('Yes please')
  expect(text).toContain(carried)
  expect(toolResults.length).toBeLessThan(9)
})

test.each([
  ['the notes are being written', 'Writing notes', true],
  ['the countdown runs', 'Handover in', false],
  ['the fresh session has just begun', 'Fresh session', false],
])('killed while %s, the next start has lost nothing', async (_phase, sign, isHanging) => {
  const { box, terminal, asked } = await started(isHanging ? { notes: hold(NOTES) } : {}, {
    countdown_seconds: sign === 'Handover in' ? 30 : 0,
  })
  await terminal.waitFor(sign)
  await until(
    async () => (await box.run('sh', ['-c', 'cat "$HOME"/.claude/projects/*/*.jsonl || true'])).includes(ANSWER),
    () => 'no transcript',
  )
  await terminal.kill()
  await runHeadless(box, 'After the crash', { args: ['--continue'] })
  const { text } = await asked('After the crash')
  expect([occurrences(text, ASK), text.includes(ANSWER)]).toEqual([1, true])
})

test('after an exit right behind the swap, --continue starts from the record', async () => {
  const { box, terminal, asked } = await started({}, { countdown_seconds: 0 })
  await terminal.waitFor("Claude's last answer")
  await terminal.exit()
  await runHeadless(box, 'Next day', { args: ['--continue'] })
  const { text, toolResults } = await asked('Next day')
  expect([occurrences(text, ASK), occurrences(text, 'Convert the invoice totals.'), toolResults]).toEqual([1, 1, []])
})

test("junk for notes falls back to Claude Code's own compaction", async () => {
  const { box, terminal } = await started({ notes: () => "You've hit your limit · resets 3pm" })
  await terminal.waitFor('Compacted')
  expect(box.model.all('compaction')).not.toEqual([])
  expect(await terminal.scrollback()).not.toContain('Fresh session')
})

test('nothing is swapped when the record cannot be stored', async () => {
  const { box } = await open({}, { handoff_fallback: 'none' })
  await writeFiles(box.home, { '.claude/longhaul': 'a file in the place of the folder' })
  const terminal = await openTerminal(box, { columns: 200 })
  await terminal.submit(ASK)
  expect(await terminal.waitFor(/The handover failed[\s\S]*unchanged/)).toContain(ASK)
})

test('it waits for a background command, saying so once, and not for a dev server', async () => {
  const background = (command) => ({ calls: [{ name: 'Bash', input: { command, run_in_background: true } }] })
  const main = [background('npm run dev'), background('sh wait.sh'), at(210_000, 'Waiting.'), at(211_000, ANSWER)]
  const project = {
    'package.json': '{"scripts":{"dev":"sh serve.sh"}}',
    'wait.sh': 'until [ -f go ]; do sleep 0.1; done',
    'serve.sh': 'while [ -f serve.sh ]; do sleep 0.2; done',
  }
  const { box, terminal, asked } = await started({ main }, {}, { files: { ...files, ...project } })
  await terminal.waitFor('It waits, because a background task is running')
  await writeFile(join(box.project, 'go'), '')
  await terminal.waitFor('Fresh session')
  await terminal.submit('Yes please')
  expect((await asked('Yes please')).text).toContain('npm run dev')
})

test("the user's own command writes the handoff, and what is typed meanwhile arrives once, in order", async () => {
  const writing = hold(
    bash('echo "Own handoff: finish the rounding." > "$TMPDIR/handoff-1.md"; echo "$TMPDIR/handoff-1.md"'),
  )
  const command = { '.claude/commands/handoff.md': '---\ndescription: Hands off\n---\nWrite a handoff file.' }
  const options = { handoff_method: 'external-command', handoff_command: '/handoff' }
  const { box, terminal, asked } = await started({ main: [...grown, writing, 'Written.'] }, options, {
    files: { ...files, ...command },
  })
  await asked('Write a handoff file.')
  for (const line of ['First held', 'Second held']) await terminal.submit(line)
  writing.release()
  const { text, toolResults } = await asked('Second held')
  expect(text).toMatch(
    /finish the rounding[\s\S]*First held\s+Second held|First held\s+Second held[\s\S]*finish the rounding/,
  )
  expect(toolResults).toEqual([])
  await terminal.waitFor('Done.')
  expect(box.model.all('main').map((request) => occurrences(request.text, 'First held'))).toEqual([0, 0, 0, 0, 1])
})

test('back after the cache of an hour has gone cold, the next message starts a fresh session', async () => {
  const main = [bash('ls'), at(210_000, ANSWER, { cacheTtl: '1h' })]
  const { box, terminal, asked } = await started({ main }, { countdown_seconds: 60 })
  await terminal.waitFor('Handover in')
  await terminal.exit()
  const [{ id }] = await recordsIn(box)
  const path = box.transcriptPath(id)
  const earlier = (_, time) => `"timestamp":"${new Date(Date.parse(time) - 2 * 3_600_000).toISOString()}"`
  await writeFile(path, (await readFile(path, 'utf8')).replace(/"timestamp":"([^"]+)"/g, earlier))

  const back = await openTerminal(box, { columns: 120, args: ['--continue'] })
  await back.waitFor('Your next message starts a fresh session')
  await back.submit('Good morning')
  const { text, toolResults } = await asked('Good morning')
  expect([occurrences(text, 'Good morning'), occurrences(text, ASK), toolResults]).toEqual([1, 1, []])
  expect(await back.waitFor('Done.')).toMatch(/❯\s*\n─/)
})

test('under an active goal the record answers a compaction, which keeps the goal', async () => {
  const { box } = await open({})
  const terminal = await openTerminal(box, { columns: 120 })
  await terminal.submit('/goal all invoices are in cents')
  await terminal.waitFor("longhaul's record")
  expect(box.model.all('compaction')).toEqual([])
  expect((await recordsIn(box)).length).toBe(1)
  await terminal.submit('/goal')
  await terminal.waitFor(/Goal active[\s\S]*all invoices are in cents/i)
})

test('once the goal is met, a handover starts a fresh session again', async () => {
  const { box } = await open({ verdict: '{"ok":true,"reason":"met"}' }, { countdown_seconds: 2 })
  const terminal = await openTerminal(box, { columns: 120 })
  await terminal.submit('/goal all invoices are in cents')
  await terminal.waitFor('Fresh session')
  expect(await terminal.waitFor("Claude's last answer")).not.toContain("longhaul's record")
})

test('a bad setting is refused with the reason, and only handovers stay off', async () => {
  const { terminal } = await started({ main: [...reruns, at(210_000, ANSWER)] }, { threshold: 90_000 })
  await terminal.waitFor(/threshold.*130000/)
  await terminal.waitFor(ANSWER)
  expect(await terminal.waitFor('Ignore')).not.toContain('Handover in')
})

test('plan mode and the model outlast a handover', async () => {
  const { box, asked } = await open({}, { countdown_seconds: 0 })
  const terminal = await openTerminal(box, { args: ['--permission-mode', 'plan', '--model', 'sonnet'] })
  await terminal.submit(ASK)
  await terminal.waitFor('Fresh session')
  await terminal.submit('Yes please')
  const { text, body } = await asked('Yes please')
  expect(text).toMatch(/Plan mode is active/i)
  expect(body.model).toContain('sonnet')
})
