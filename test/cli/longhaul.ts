import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { checkout } from '../../scripts/harness/sandbox.ts'

export const BIN = join(checkout, 'dist/longhaul.js')

/** Runs the built command in a sandbox's project, with that sandbox's home. */
export const longhaul = ({ project, env }, ...args) =>
  spawnSync(process.execPath, [BIN, ...args], { cwd: project, env, encoding: 'utf8' })
