import { startHeadless } from '../harness/headless.ts'
import { bash, type Responder } from '../harness/reply.ts'
import type { SandboxOptions } from '../harness/sandbox.ts'
import { openTerminal } from '../harness/terminal.ts'
import type { Bench } from './bench.ts'
import { type Figure, ratio } from './figure.ts'
import { idlePlugin } from './idle-plugin.ts'
import { inTurns, type Sampler } from './sampling.ts'

const ROUNDS = 12
const STEPS = 12
const BARE = { plugin: null }
const NODE_HOOK = { hooks: [{ type: 'command', command: `"${process.execPath}" -e ""` }] }

/** A session whose every turn runs `echo` a few times. A sample is the time from one model request to the next. */
async function stepper(
  bench: Bench,
  seat: 'headless' | 'terminal' | 'pane',
  options?: SandboxOptions,
): Promise<Sampler> {
  let arrivalsMs: number[] = []
  let turns = 0
  const main: Responder = ({ index }) =>
    arrivalsMs.push(performance.now()) > STEPS ? `Turn ${turns} is over.` : bash(`echo ${index}`)
  const box = await bench.sandbox({ ...options, script: { main } })
  const terminal = seat === 'headless' ? undefined : await openTerminal(box, { columns: 160 })
  const send = terminal?.submit ?? startHeadless(box).send
  if (seat === 'pane') await send('/saver').then(() => terminal?.waitFor('Context'))
  return async () => {
    arrivalsMs = []
    const end = `Turn ${++turns} is over.`
    await send('Go on')
    // Watching the screen takes a core, so it waits for the last request.
    await box.model.waitFor(() => arrivalsMs.length > STEPS)
    await terminal?.waitFor(end)
    return arrivalsMs.slice(1).map((atMs, before) => atMs - (arrivalsMs[before] ?? 0))
  }
}

export async function measureToolStep(bench: Bench): Promise<Figure[]> {
  const ms = await inTurns(ROUNDS, {
    bare: await stepper(bench, 'terminal', BARE),
    shut: await stepper(bench, 'terminal'),
    open: await stepper(bench, 'pane'),
    idle: await stepper(bench, 'terminal', { plugin: await idlePlugin(await bench.sandbox()) }),
    bareHeadless: await stepper(bench, 'headless', BARE),
    headless: await stepper(bench, 'headless'),
    peer: await stepper(bench, 'headless', { ...BARE, settings: { hooks: { PostToolUse: [NODE_HOOK] } } }),
  })
  return [
    ratio('A tool step in the terminal, pane shut, against the bare host', ms.shut, ms.bare, 1.15),
    ratio('… pane open', ms.open, ms.bare, 1.15),
    ratio('… with an idle plugin in place of longhaul', ms.idle, ms.bare),
    ratio('… headless', ms.headless, ms.bareHeadless, 1.15),
    ratio('… headless, with a settings hook that starts Node in place of longhaul', ms.peer, ms.bareHeadless),
  ]
}
