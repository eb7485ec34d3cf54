import { execFileSync } from 'node:child_process'
import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { checkout, writeFiles } from '../../scripts/harness/sandbox.ts'
import { serveGit } from './git-server.ts'

export const inCheckout = (program, ...args) => execFileSync(program, args, { cwd: checkout, encoding: 'utf8' }).trim()

/** Serves the working tree's tracked files, with `changes` over them, as a git repository, and gives its URL. */
export async function publish(box, changes = {}) {
  const repository = join(box.root, 'served/longhaul.git')
  const tracked = inCheckout('git', 'ls-files', '-z').split('\0')
  for (const file of tracked.filter((name) => name && existsSync(join(checkout, name)))) {
    cpSync(join(checkout, file), join(repository, file))
  }
  await writeFiles(repository, changes)
  await box.run('git', ['init'], repository)
  await box.run('git', ['add', '.'], repository)
  await box.run('git', ['commit', '--quiet', '--message', 'Publish'], repository)
  const server = await serveGit(join(box.root, 'served'), box.env)
  onTestFinished(server.close)
  return `${server.url}/longhaul.git`
}

/**
 * Lets the sandbox's npm work offline from the developer's cache. An install with a lockfile and one without read
 * different entries of that cache, so both are run first; after the first time they fetch nothing.
 */
export async function shareNpmCache(box) {
  const folder = join(box.root, 'manifest')
  for (const file of ['package.json', 'package-lock.json']) cpSync(join(checkout, file), join(folder, file))
  for (const install of [['install', '--no-package-lock'], ['ci']])
    inCheckout('npm', ...install, '--prefix', folder, '--prefer-offline', '--ignore-scripts', '--no-audit')
  await writeFiles(box.home, { '.npmrc': `offline=true\n${inCheckout('npm', 'config', 'get', 'cache', 'registry')}` })
}
