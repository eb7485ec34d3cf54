import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Sandbox } from '../harness/sandbox.ts'

/** How long Claude Code waited for longhaul's hooks, from its debug log. A time includes the hook's `next()`. */
export function hookLog(box: Sandbox) {
  const path = join(box.root, 'debug.log')
  return {
    args: ['--debug-file', path],
    /** Oldest first, for the events that `pattern` matches. */
    async timesMs(pattern: string): Promise<number[]> {
      const settled = new RegExp(String.raw`module longhaul@\S+ (?:${pattern}) settled in ([\d.]+)ms`, 'g')
      return [...(await readFile(path, 'utf8')).matchAll(settled)].map(([, ms]) => Number(ms))
    },
  }
}
