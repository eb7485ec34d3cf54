import type { EngineInterface } from 'claude-code'
import type { Disk } from '../store/disk.ts'
import { configDirOf, storeDirOf } from '../store/home.ts'
import type { RunGit } from '../store/run-git.ts'
import { Store } from '../store/store.ts'
import { hostDisk } from './disk.ts'

/** The store's ports, filled by the host. */
export type Machine = { disk: Disk; git: RunGit; configDir: string; storeDir: string; store: Store }

/** Made once, with the `$` of `session.start`: Esc cuts short what a turn's hook began, but not this. */
export async function hostMachine($: EngineInterface, cwd: string): Promise<Machine> {
  const [CLAUDE_CONFIG_DIR, HOME, USERPROFILE] = await Promise.all([
    $.env.get('CLAUDE_CONFIG_DIR'),
    $.env.get('HOME'),
    $.env.get('USERPROFILE'),
  ])
  const variables = { CLAUDE_CONFIG_DIR, HOME, USERPROFILE }
  const [disk, storeDir] = [hostDisk($), storeDirOf(variables, cwd)]
  const git: RunGit = (args, { cwd, env, timeoutMs }) => $.process.run(['git', ...args], { cwd, env, timeoutMs })
  return { disk, git, configDir: configDirOf(variables, cwd), storeDir, store: new Store(disk, storeDir) }
}
