import { spawnSync } from 'node:child_process'
import { parseArgs } from 'node:util'
import manifest from '../../.claude-plugin/plugin.json' with { type: 'json' }
import { fieldsOf } from '../../hooks/core/fields.ts'
import { isOlder } from '../../hooks/core/version.ts'

export const PLUGIN = 'longhaul@longhaul'

/** Claude Code's `--scope` for the arguments of `install` and `uninstall`. */
export function scopeIn(args: string[]): string[] {
  const { values } = parseArgs({ args, options: { user: { type: 'boolean' } } })
  return ['--scope', values.user ? 'user' : 'local']
}

function claude(args: string[], stdio: 'inherit' | 'pipe') {
  const result = spawnSync('claude', args, { stdio, encoding: 'utf8' })
  if (fieldsOf(result.error).code === 'ENOENT') throw new Error('`claude` is not on PATH; install Claude Code first')
  if (result.error) throw result.error
  return result
}

/** Throws for a Claude Code that is too old. The oldest would install the plugin and then silently not load it. */
export function checkVersion(): void {
  const least = manifest.engines['claude-code'].replace('>=', '')
  const found = /\d+\.\d+\.\d+/.exec(claude(['--version'], 'pipe').stdout)?.[0]
  if (found && isOlder(found, least))
    throw new Error(`Claude Code ${found} is too old, and ${least} or later is needed; run \`claude update\``)
}

/** Runs `claude plugin` on the user's terminal, where it says what it did or why it could not. True when it succeeded. */
export const claudePlugin = (...args: string[]) => claude(['plugin', ...args], 'inherit').status === 0
