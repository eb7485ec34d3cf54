import { join } from 'node:path'
import { type Sandbox, writeFiles } from '../harness/sandbox.ts'

const FILES = {
  '.claude-plugin/plugin.json': '{ "name": "idle" }',
  'hooks/hooks.json': '{ "modules": ["./register.ts"] }',
  'hooks/register.ts': `export function register(on) {
    on('turn.step', async function* ($, e, next) { yield* next(e) })
    on('tool.call', ($, e, next) => next(e))
    on('tool.run', ($, e, next) => next(e))
  }`,
}

/** The folder of a plugin that hooks requests and calls and does nothing: what the host charges for listening. */
export async function idlePlugin({ root }: Sandbox): Promise<string> {
  const folder = join(root, 'idle')
  await writeFiles(folder, FILES)
  return folder
}
