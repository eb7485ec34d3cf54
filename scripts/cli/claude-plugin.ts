import { spawnSync } from 'node:child_process'
import { parseArgs } from 'node:util'
import { fieldsOf } from '../../hooks/core/fields.ts'

export const PLUGIN = 'longhaul@longhaul'

/** Claude Code's `--scope` for the arguments of `install` and `uninstall`. */
export function scopeIn(args: string[]): string[] {
  const { values } = parseArgs({ args, options: { user: { type: 'boolean' } } })
  return ['--scope', values.user ? 'user' : 'local']
}

/** Runs `claude plugin` on the user's terminal, where it says what it did or why it could not. True when it succeeded. */
export function claudePlugin(...args: string[]): boolean {
  const { error, status } = spawnSync('claude', ['plugin', ...args], { stdio: 'inherit' })
  if (fieldsOf(error).code === 'ENOENT') throw new Error('`claude` is not on PATH; install Claude Code first')
  if (error) throw error
  return status === 0
}
