import { openTerminal } from '../harness/terminal.ts'
import { until } from '../harness/until.ts'
import type { Bench } from './bench.ts'
import { CALLS } from './events.ts'
import { type Figure, inMs } from './figure.ts'
import { hookLog } from './hook-log.ts'
import { inTurns, median } from './sampling.ts'
import { madeUpTranscript } from './transcript.ts'

const ROUNDS = 5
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
  '/saver demo': 'Ignore',
  '/saver': '',
}

/** Slash commands and redraws in the terminal, in a made-up session of 2,000 calls, as the host times them. */
export async function measureCommands({ sandbox }: Bench): Promise<Figure[]> {
  const box = await sandbox({ options: { judges: false } })
  const log = hookLog(box)
  const args = [...log.args, '--resume', (await madeUpTranscript(box, CALLS)).id]
  const terminal = await openTerminal(box, { columns: 160, rows: 60, args })
  async function hookMs(event: string, line: string, answer: string) {
    const earlier = (await log.timesMs(event)).length
    await terminal.submit(line)
    await terminal.waitFor(answer)
    const [ms = 0] = await until(async () => {
      const fresh = (await log.timesMs(event)).slice(earlier)
      return fresh.length > 0 ? fresh : undefined
    })
    if (line === '/saver demo') await terminal.press('Escape')
    return ms
  }
  const command = (line: string, answer: string) => () => hookMs('command.run', line, answer)
  const { save } = await inTurns(ROUNDS, { save: command(SAVE, 'Saved') })
  const samplers = Object.entries(ANSWERS).map(([line, answer]) => [line, command(line, answer)] as const)
  const medians = Object.entries(await inTurns(ROUNDS, Object.fromEntries(samplers)))
  const [slowest, slowestMs] = medians.reduce((a, b) => (b[1] > a[1] ? b : a))
  const redrawsMs = await log.timesMs('ui.render')
  const resume = command('/saver resume tax', 'Claude gets')
  const { restore } = await inTurns(ROUNDS, {
    restore: async () => (await resume()) + (await hookMs('prompt.submit', 'Go on', 'Done.')),
  })
  return [
    inMs('A save in Claude Code: `/saver save`', save, 45),
    inMs('A restore: `/saver resume`, and telling Claude at the next prompt', restore, 45),
    { ...inMs(`The slowest of ${medians.length} other slash commands`, slowestMs, 50), detail: `\`${slowest}\`` },
    inMs('A redraw of the band or the pane', median(redrawsMs), 50),
    inMs('… the slowest', Math.max(...redrawsMs), 50),
  ]
}
