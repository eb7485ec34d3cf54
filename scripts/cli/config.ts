import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { mask } from '../../hooks/core/secrets.ts'
import { code, oneLine } from '../../hooks/core/text.ts'
import { configFile } from '../../hooks/store/config.ts'
import { refusalOf } from '../../hooks/store/sync/remote.ts'
import { EXIT, Misuse } from './exit.ts'
import { nodePorts } from './machine.ts'

export const HELP = `Usage: longhaul config show
       longhaul config set sync_remote REMOTE
       longhaul config unset sync_remote

sync_remote is a git repository of your own, a URL or a path, through which your
machines exchange records. The plugin's other settings are in Claude Code's
/config.

Options:
  -h, --help  Show this help`

const WORDS_AFTER = new Map([
  ['show', 0],
  ['unset', 1],
  ['set', 2],
])

function checkKey(key: string): void {
  if (key === 'api_key')
    throw new Misuse(
      'longhaul needs no API key. To sync through a git repository of your own: longhaul config set sync_remote REMOTE',
    )
  if (key !== 'sync_remote') throw new Misuse(`${code(key)} is no setting; the only one is sync_remote`)
}

/** A path is made absolute, since the remote is used from every folder. To git, a colon before any slash means a host. */
function remoteOf(text: string): string {
  const remote = text.trim()
  if (remote === '' || remote.startsWith('-') || remote !== oneLine(remote))
    throw new Misuse(`${code(text)} is no git URL or path`)
  if (mask(remote) !== remote)
    throw new Misuse('that remote holds a secret, which longhaul does not store; use SSH or a git credential helper')
  const whole = /^[^/]+:|^~/.test(remote) ? remote : resolve(remote)
  const refusal = refusalOf(whole)
  if (refusal) throw new Misuse(refusal)
  return whole
}

export async function run(args: string[]): Promise<number> {
  const [action = 'show', ...words] = parseArgs({ args, allowPositionals: true }).positionals
  const [key, value] = words
  if (WORDS_AFTER.has(action) && key !== undefined) checkKey(key)
  if (WORDS_AFTER.get(action) !== words.length) throw new Misuse('config takes show, set KEY VALUE or unset KEY')
  const { disk, storeDir } = nodePorts()
  const file = configFile(disk, storeDir)
  const remote = value === undefined ? undefined : remoteOf(value)
  const config = await (action === 'show' ? file.read() : file.update((old) => ({ ...old, sync_remote: remote })))
  console.log(`sync_remote  ${oneLine(config.sync_remote ?? '(not set)')}`)
  if (action === 'show') console.log(`\nSettings and records are kept in ${storeDir}`)
  return EXIT.done
}
