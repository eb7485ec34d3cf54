import { startHeadless } from '../harness/headless.ts'
import { bash } from '../harness/reply.ts'
import type { Bench } from './bench.ts'
import { type Figure, inMs } from './figure.ts'
import { hookLog } from './hook-log.ts'
import { inTurns, timed } from './sampling.ts'
import { CALLS_PER_MB, madeUpTranscript } from './transcript.ts'

const STEPS = 40
/** The hooks of a turn that wrap none of the host's own work. Each must wait for a worker that is busy. */
const PROMPT_HOOKS = 'turn.start|classic.PostToolUse|classic.Stop|session.state'

/** Resumes a session that longhaul has never seen, and runs a turn while it reads the transcript. */
export async function measureAdoption({ sandbox }: Bench): Promise<Figure[]> {
  async function slowestHook() {
    const usage = { contextTokens: 60_000 }
    const main = Array.from({ length: STEPS }, (_, n) => ({ ...bash(`echo ${n}`), usage }))
    const box = await sandbox({ script: { main: [...main, { text: 'Done.', usage }] }, options: { judges: false } })
    const [log, calls] = [hookLog(box), 100 * CALLS_PER_MB]
    const session = startHeadless(box, { args: [...log.args, '--resume', (await madeUpTranscript(box, calls)).id] })
    await session.send('Go on')
    const timesMs = await log.timesMs(PROMPT_HOOKS)
    await timed(async () => (await session.send('/saver debug')).text.replaceAll(',', ''), `${calls + STEPS} calls`)
    await session.exit()
    return Math.max(...timesMs)
  }
  const ms = await inTurns(3, { slowestHook })
  return [inMs('The slowest hook of a turn while a made-up transcript of 100 MB is adopted', ms.slowestHook, 50)]
}
