import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { fieldsOf, stringOf } from '../../hooks/core/fields.ts'
import { remoteOf } from '../../hooks/store/sync/remote.ts'
import { SYNC_IS_OFF, sync } from '../../hooks/store/sync/sync.ts'
import { configDir } from './config-dir.ts'
import { nodeDisk } from './disk.ts'
import { causeOf, EXIT } from './exit.ts'
import { nodePorts } from './machine.ts'

export const HELP = `Usage: longhaul sync

Exchanges records with your other machines now, and prints the state of the
sync in one line. The remote is the one in Claude Code's /config, else the one
set with \`longhaul config set sync_remote URL\`.

Options:
  -h, --help  Show this help`

/** The remote in /config, which Claude Code keeps in the user's settings under the plugin's name and marketplace. */
async function remoteInOptions(): Promise<string | undefined> {
  const path = join(configDir(), 'settings.json')
  try {
    const { pluginConfigs } = fieldsOf(JSON.parse((await nodeDisk.read(path))?.trim() || '{}'))
    return Object.entries(fieldsOf(pluginConfigs))
      .filter(([plugin]) => plugin.startsWith('longhaul@'))
      .map(([, config]) => stringOf(fieldsOf(fieldsOf(config).options).sync_remote))
      .find((remote) => remote !== '')
  } catch (error) {
    throw new Error(`${path} may name a remote, and cannot be read: ${causeOf(error)}`)
  }
}

export async function run(args: string[]): Promise<number> {
  parseArgs({ args })
  const ports = nodePorts()
  const remote = await remoteOf(ports, await remoteInOptions())
  if (remote === undefined) throw new Error(SYNC_IS_OFF)
  const { kind, line, problems } = await sync(ports, remote)
  if (kind === 'failed') throw new Error(line)
  console.log(line)
  return problems.length > 0 ? EXIT.failed : EXIT.done
}
