import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { runHeadless } from '../../scripts/harness/headless.ts'
import { checkout, writeFiles } from '../../scripts/harness/sandbox.ts'
import { sandbox } from '../harness/sandbox.ts'
import { serveGit } from './git-server.ts'

const inCheckout = (program, ...args) => execFileSync(program, args, { cwd: checkout, encoding: 'utf8' }).trim()

/** Serves the working tree's tracked files as a git repository, and gives its URL. */
async function publish(box) {
  const repository = join(box.root, 'served/longhaul.git')
  const tracked = inCheckout('git', 'ls-files', '-z').split('\0')
  for (const file of tracked.filter((name) => name && existsSync(join(checkout, name)))) {
    cpSync(join(checkout, file), join(repository, file))
  }
  await box.run('git', ['init'], repository)
  await box.run('git', ['add', '.'], repository)
  await box.run('git', ['commit', '--quiet', '--message', 'Publish'], repository)
  const server = await serveGit(join(box.root, 'served'), box.env)
  onTestFinished(server.close)
  return `${server.url}/longhaul.git`
}

/**
 * Lets the sandbox's npm work offline from the developer's cache. `npm ci` fills that cache as the host needs it and
 * `npm install` does not, so one is run first; after the checkout's own it fetches nothing.
 */
async function shareNpmCache(box) {
  const folder = join(box.root, 'manifest')
  for (const file of ['package.json', 'package-lock.json']) cpSync(join(checkout, file), join(folder, file))
  inCheckout('npm', 'ci', '--prefix', folder, '--prefer-offline', '--ignore-scripts', '--no-audit')
  await writeFiles(box.home, { '.npmrc': `offline=true\n${inCheckout('npm', 'config', 'get', 'cache', 'registry')}` })
}

const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + lstatSync(join(folder, name)).size, 0)

test('an install from a git URL holds the libraries that the hooks load, no tooling, and under 20 MB', async () => {
  const box = await sandbox({ plugin: null })
  await shareNpmCache(box)
  await box.claude('plugin', 'marketplace', 'add', await publish(box))
  const report = await box.claude('plugin', 'install', 'longhaul@longhaul')
  const [{ installPath }] = JSON.parse(await box.claude('plugin', 'list', '--json'))
  const { dependencies } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'))
  const isInstalled = (path) => existsSync(join(installPath, path))

  expect(
    Object.keys(dependencies).filter((name) => !isInstalled(`node_modules/${name}`)),
    report,
  ).toEqual([])
  expect(['scripts/node_modules', 'dist'].filter(isInstalled)).toEqual([])
  expect(bytesIn(installPath)).toBeLessThan(20_000_000)
  expect(await runHeadless(box, 'Hello')).toMatchObject({ text: 'Done.', stderr: '' })
})
