import { claudePlugin, PLUGIN, scopeIn } from './claude-plugin.ts'
import { EXIT } from './exit.ts'

export const HELP = `Usage: longhaul uninstall [--user]

Removes the plugin from this project. Your records stay, and so does the
marketplace, which other projects may use. Needs \`claude\` on PATH.

Options:
  --user      Undo \`longhaul install --user\`
  -h, --help  Show this help`

export async function run(args: string[]): Promise<number> {
  if (!claudePlugin('uninstall', PLUGIN, ...scopeIn(args))) return EXIT.failed
  console.log('Your records are kept. `claude plugin marketplace remove longhaul` removes the marketplace too.')
  return EXIT.done
}
