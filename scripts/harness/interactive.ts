import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { claudeBinary } from './claude-binary.ts'
import type { Sandbox } from './sandbox.ts'

/** `args` are Claude Code's own, such as `--continue` or a first prompt. */
export type InteractiveOptions = { layout?: 'main-screen' | 'fullscreen'; args?: string[] }

/** The arguments and the whole environment of an interactive session. */
export const interactiveLaunch = (sandbox: Sandbox, { layout = 'main-screen', args = [] }: InteractiveOptions) => ({
  args: [...sandbox.args, ...args],
  env: { ...sandbox.env, COLORTERM: 'truecolor', CLAUDE_CODE_NO_FLICKER: layout === 'fullscreen' ? '1' : '0' },
})

/** Runs a session on the caller's own terminal until the user leaves it, and gives its exit code. */
export async function runInteractive(sandbox: Sandbox, options: InteractiveOptions = {}) {
  const { args, env } = interactiveLaunch(sandbox, options)
  const child = spawn(claudeBinary, args, { cwd: sandbox.project, env, stdio: 'inherit' })
  await once(child, 'exit')
  return child.exitCode ?? 1
}
