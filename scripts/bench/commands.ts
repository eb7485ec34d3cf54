import { startHeadless } from '../harness/headless.ts'
import { openTerminal } from '../harness/terminal.ts'
import type { Bench } from './bench.ts'
import { CALLS } from './events.ts'
import { type Figure, inMs } from './figure.ts'
import { hookLog } from './hook-log.ts'
import { inTurns, median, timed } from './sampling.ts'
import { madeUpTranscript } from './transcript.ts'

const ROUNDS = 7
const SAVE = '/saver save Tax in cents -i tax --no-md'

/** The commands that ask no model and no remote, each with a word of its answer. */
const ANSWERS = {
  '/saver help': 'sample cards',
  '/saver debug': 'calls',
  '/saver rules': 'ule',
  '/saver carry': '</longhaul-record>',
  '/saver pin Keep the API': 'Pinned',
  '/saver unpin 1': 'Unpinned',
  '/saver score': '/100',
  '/saver list': 'tax',
  '/sweet-spot status': 'Context',
  '/sweet-spot later': 'handover',
}

/** Resumes a made-up session of 2,000 calls, whose context stays short of a handover. */
async function longSession({ sandbox }: Bench) {
  const box = await sandbox({
    script: { main: () => ({ text: 'Done.', usage: { contextTokens: 60_000 } }) },
    options: { judges: false },
  })
  const log = hookLog(box)
  return { box, log, args: [...log.args, '--resume', (await madeUpTranscript(box, CALLS)).id] }
}

/** Headless, a hook's time is longhaul's own: in the terminal, each call on `$` also waits for the host's drawing. */
export async function measureCommands(bench: Bench): Promise<Figure[]> {
  const { box, log, args } = await longSession(bench)
  let session = startHeadless(box, { args })
  await session.send('Go on')
  const hookMs = (event: string, line: string, answer: string) =>
    log.during(event, () => timed(async () => (await session.send(line)).text, answer))
  const command = (line: string, answer: string) => () => hookMs('command.run', line, answer)
  const { save } = await inTurns(ROUNDS, { save: command(SAVE, 'Saved') })
  const samplers = Object.entries(ANSWERS).map(([line, answer]) => [line, command(line, answer)] as const)
  const medians = Object.entries(await inTurns(ROUNDS, Object.fromEntries(samplers)))
  const [slowest, slowestMs] = medians.reduce((a, b) => (b[1] > a[1] ? b : a))
  await session.exit()
  const { restore } = await inTurns(ROUNDS, {
    async restore() {
      session = startHeadless(box, { args: log.args })
      await session.send('/saver help')
      const ms =
        (await command('/saver resume tax', 'Claude gets')()) + (await hookMs('prompt.submit', 'Go on', 'Done.'))
      await session.exit()
      return ms
    },
  })
  return [
    inMs('A save in Claude Code: `/saver save`', save, 45),
    inMs('A restore in a new session: `/saver resume`, plus telling Claude at the next prompt', restore, 45),
    { ...inMs(`The slowest of ${medians.length} other slash commands`, slowestMs, 50), detail: `\`${slowest}\`` },
  ]
}

/** Opens and shuts the pane, on the session and on the sample cards. The band is redrawn with it. */
export async function measureDrawing(bench: Bench): Promise<Figure[]> {
  const { box, log, args } = await longSession(bench)
  const terminal = await openTerminal(box, { columns: 160, rows: 60, args })
  const command = (line: string) => log.during('command.run', () => terminal.submit(line))
  const ms = await inTurns(ROUNDS, {
    pane: async () => [await command('/saver'), await command('/saver')],
    async demo() {
      const tookMs = await command('/saver demo')
      await terminal.waitFor('Ignore')
      await terminal.press('Escape')
      await command('/saver')
      return tookMs
    },
  })
  const redrawsMs = await log.timesMs('ui.render')
  return [
    inMs('`/saver` or `/saver demo` in the terminal, the slower', Math.max(ms.pane, ms.demo), 50),
    inMs('A redraw of the band or the pane', median(redrawsMs), 50),
    inMs('… the slowest', Math.max(...redrawsMs), 50),
  ]
}
