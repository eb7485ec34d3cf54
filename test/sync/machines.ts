import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { Store } from '../../hooks/store/store.ts'
import { sync } from '../../hooks/store/sync/sync.ts'
import { nodeDisk } from '../../scripts/cli/disk.ts'
import { nodeGit } from '../../scripts/cli/machine.ts'
import { recordOf, scratch } from '../store/scratch.ts'

const isolated = (home) => ({ HOME: home, XDG_CONFIG_HOME: home, GIT_CONFIG_NOSYSTEM: '1' })

/** Runs git in `dir`, with nobody's settings. */
export const gitIn = (dir, args, { env = {}, input = '' } = {}) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args], {
    cwd: dir,
    env: { PATH: process.env.PATH, ...isolated(dir), ...env },
    encoding: 'utf8',
    stdio: 'pipe',
    input,
  }).trim()

export function bareRemote() {
  const dir = scratch()
  gitIn(dir, ['init', '--bare'])
  return dir
}

/** A store in a home of its own. */
export function machine(remote, home = scratch(), env = {}) {
  const storeDir = join(home, 'longhaul')
  const git = (args, call) => nodeGit(args, { ...call, env: { ...isolated(home), ...env, ...call.env } })
  const ports = { disk: nodeDisk, git, storeDir, store: new Store(nodeDisk, storeDir) }
  return {
    ...ports,
    home,
    sync: (to = remote) => sync(ports, to),
    save: (id, fields = {}) => ports.store.save(recordOf(id, { savedAtMs: Date.now(), ...fields })),
    records: async () => (await ports.store.list({ kind: 'all' }, 1_000)).records,
    names: async () =>
      (await ports.store.list({ kind: 'all' }, 1_000)).records.map(({ id }) => id.replace(/@.*/, '@')).sort(),
  }
}
