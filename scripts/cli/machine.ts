import { execFile } from 'node:child_process'
import { storeDirOf } from '../../hooks/store/home.ts'
import type { Ports } from '../../hooks/store/ports.ts'
import type { RunGit } from '../../hooks/store/run-git.ts'
import { Store } from '../../hooks/store/store.ts'
import { nodeDisk } from './disk.ts'

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024

export const nodeGit: RunGit = (args, { cwd, env, timeoutMs }) =>
  new Promise((resolve, reject) => {
    const options = { cwd, env: { ...process.env, ...env }, timeout: timeoutMs, maxBuffer: MAX_OUTPUT_BYTES }
    execFile('git', args, options, (error, stdout, stderr) => {
      const exitCode = error ? error.code : 0
      if (typeof exitCode === 'number') resolve({ exitCode, stdout, stderr })
      else reject(error)
    }).stdin?.end()
  })

/** The same store that the plugin uses on this machine. */
export function nodePorts(): Ports {
  const storeDir = storeDirOf(process.env, process.cwd())
  return { disk: nodeDisk, git: nodeGit, storeDir, store: new Store(nodeDisk, storeDir) }
}
