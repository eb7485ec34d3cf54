import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runHeadless } from '../../scripts/harness/headless.ts'
import { checkout } from '../../scripts/harness/sandbox.ts'
import { sandbox } from '../harness/sandbox.ts'
import { publish, shareNpmCache } from './publish.ts'

const manifest = (path) => JSON.parse(readFileSync(join(checkout, path), 'utf8'))

const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + lstatSync(join(folder, name)).size, 0)

test('a plugin install from a git URL answers /saver, and holds its libraries, no tooling, and under 20 MB', async () => {
  const box = await sandbox({ plugin: null })
  await shareNpmCache(box)
  await box.claude('plugin', 'marketplace', 'add', await publish(box))
  const report = await box.claude('plugin', 'install', 'longhaul@longhaul')
  const [{ installPath }] = JSON.parse(await box.claude('plugin', 'list', '--json'))
  const isInstalled = (path) => existsSync(join(installPath, path))

  expect(
    Object.keys(manifest('package.json').dependencies).filter((name) => !isInstalled(`node_modules/${name}`)),
    report,
  ).toEqual([])
  expect(['scripts/node_modules', 'dist'].filter(isInstalled)).toEqual([])
  expect(bytesIn(installPath)).toBeLessThan(20_000_000)
  expect(await runHeadless(box, '/saver help')).toMatchObject({ text: expect.stringContaining('/saver'), stderr: '' })
  expect(box.model.requests).toEqual([])
})

test('a Claude Code older than the stated minimum refuses the install, and names that minimum', async () => {
  const box = await sandbox({ plugin: null })
  await shareNpmCache(box)
  const demanding = { ...manifest('.claude-plugin/plugin.json'), engines: { 'claude-code': '>=99.0.0' } }
  const url = await publish(box, { '.claude-plugin/plugin.json': JSON.stringify(demanding) })
  await box.claude('plugin', 'marketplace', 'add', url)

  await expect(box.claude('plugin', 'install', 'longhaul@longhaul')).rejects.toThrow('needs Claude Code >=99.0.0')
})
