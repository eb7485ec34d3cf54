import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { checkVersion, claudePlugin, PLUGIN, scopeIn } from './claude-plugin.ts'
import { EXIT } from './exit.ts'

export const HELP = `Usage: longhaul install [--user]

Adds the plugin to Claude Code from this package's folder, for you in this
project (.claude/settings.local.json). Needs \`claude\` on PATH.

Options:
  --user      For all your projects
  -h, --help  Show this help`

/** This code runs from a bundle in dist/. */
const PACKAGE_DIR = dirname(dirname(fileURLToPath(import.meta.url)))

export async function run(args: string[]): Promise<number> {
  const scope = scopeIn(args)
  checkVersion()
  const isDone = claudePlugin('marketplace', 'add', PACKAGE_DIR, ...scope) && claudePlugin('install', PLUGIN, ...scope)
  return isDone ? EXIT.done : EXIT.failed
}
