import { join } from 'node:path'
import { copyPackage } from '../build/package.ts'
import { checkout } from '../harness/sandbox.ts'
import type { Bench } from './bench.ts'
import { type Figure, ratio } from './figure.ts'
import { idlePlugin } from './idle-plugin.ts'
import { inTurns, timed } from './sampling.ts'

const ROUNDS = 15

/** A headless run of one prompt, from launch to exit. */
export async function measureStartup({ sandbox }: Bench): Promise<Figure[]> {
  const box = await sandbox({ plugin: null })
  const packed = join(box.root, 'package')
  copyPackage(packed)
  const run = (plugin?: string) => async () => {
    const ms = await timed(() => box.claude(...(plugin ? ['--plugin-dir', plugin] : []), '-p', 'Hello'), 'Done.')
    // A plugin that failed to load would pass for a fast one.
    const hasLoaded = JSON.stringify(box.model.requests.at(-1)?.body).includes('mcp__longhaul__recall')
    if (hasLoaded !== (plugin === checkout || plugin === packed)) throw new Error(`${plugin} did not load`)
    return ms
  }
  const ms = await inTurns(ROUNDS, {
    bare: run(),
    git: run(checkout),
    packed: run(packed),
    idle: run(await idlePlugin(box)),
  })
  return [
    ratio('Start-up from git, against the bare host', ms.git, ms.bare, 2.5),
    ratio('… from the package', ms.packed, ms.bare, 1.3),
    ratio('… with an idle plugin in place of longhaul', ms.idle, ms.bare),
  ]
}
