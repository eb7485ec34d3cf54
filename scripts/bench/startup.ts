import { join } from 'node:path'
import { copyPackage } from '../build/package.ts'
import { checkout, openSandbox, writeFiles } from '../harness/sandbox.ts'

const ROUNDS = 15

const EMPTY_PLUGIN = {
  '.claude-plugin/plugin.json': '{ "name": "empty" }',
  'hooks/hooks.json': '{ "modules": ["./register.ts"] }',
  'hooks/register.ts': "export function register(on) { on('session.start', ($, e, next) => next(e)) }",
}

/**
 * The median milliseconds of a headless run of one prompt, from launch to exit: on the `bare` host, with an `empty`
 * plugin, with longhaul's sources as from `git`, and with its `package` as last built. The four take turns.
 */
export async function measureStartup(): Promise<Record<string, number>> {
  const box = await openSandbox({ plugin: null })
  try {
    const [empty, packed] = [join(box.root, 'empty'), join(box.root, 'package')]
    await writeFiles(empty, EMPTY_PLUGIN)
    copyPackage(packed)
    const runs = Object.entries({ bare: undefined, empty, git: checkout, package: packed }).map(([name, plugin]) => ({
      name,
      plugin,
      timesMs: [] as number[],
    }))
    for (let round = 0; round < ROUNDS; round++) {
      for (const { name, plugin, timesMs } of runs) {
        const startMs = performance.now()
        await box.claude(...(plugin ? ['--plugin-dir', plugin] : []), '-p', 'Hello')
        timesMs.push(performance.now() - startMs)
        // A plugin that failed to load would pass for a fast one.
        const hasLoaded = JSON.stringify(box.model.requests.at(-1)?.body).includes('mcp__longhaul__recall')
        if (hasLoaded !== (plugin === checkout || plugin === packed)) throw new Error(`The ${name} run did not load`)
      }
    }
    return Object.fromEntries(runs.map(({ name, timesMs }) => [name, timesMs.sort((a, b) => a - b)[ROUNDS >> 1] ?? 0]))
  } finally {
    await box.close()
  }
}
