import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Sandbox } from '../harness/sandbox.ts'
import { until } from '../harness/until.ts'

/** How long Claude Code waited for longhaul's hooks, from its debug log. A time includes the hook's `next()`. */
export function hookLog(box: Sandbox) {
  const path = join(box.root, 'debug.log')

  /** Oldest first, for the events that `pattern` matches. */
  async function timesMs(pattern: string): Promise<number[]> {
    const settled = new RegExp(String.raw`module longhaul@\S+ (?:${pattern}) settled in ([\d.]+)ms`, 'g')
    return [...(await readFile(path, 'utf8')).matchAll(settled)].map(([, ms]) => Number(ms))
  }

  /** The time of the first hook on `event` that `act` sets off. */
  async function during(event: string, act: () => Promise<unknown>): Promise<number> {
    const { length } = await timesMs(event)
    await act()
    await until(async () => (await timesMs(event)).length > length)
    return (await timesMs(event))[length] ?? 0
  }

  return { args: ['--debug-file', path], timesMs, during }
}
