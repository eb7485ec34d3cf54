import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { claudeBinary } from '../../scripts/harness/claude-binary.ts'
import { runHeadless } from '../../scripts/harness/headless.ts'
import { checkout, writeFiles } from '../../scripts/harness/sandbox.ts'
import { openTerminal } from '../../scripts/harness/terminal.ts'
import { sandbox } from '../harness/sandbox.ts'
import { files, reruns } from '../host/project.ts'
import { inCheckout, publish, shareNpmCache } from './publish.ts'

const wastefulProject = () =>
  sandbox({
    plugin: null,
    files,
    script: { main: [...reruns, 'All finished.'] },
    env: { PATH: `${dirname(claudeBinary)}${delimiter}${process.env.PATH}` },
  })

/** A session shows the card for its re-runs, and the package's command finds them in the transcript. */
async function expectMainJob(box, command, args = []) {
  const terminal = await openTerminal(box, { columns: 120, args })
  await terminal.submit('Tidy up the tax code')
  await terminal.waitFor('All finished.')
  await terminal.waitFor('Ignore')
  await terminal.exit()

  const { sessions } = JSON.parse(await box.run(command, ['audit', '--json']))
  expect(sessions.flatMap(({ findings }) => findings.map(({ habit }) => habit))).toEqual(['rerun'])
  expect(await box.run(command, ['audit'])).toContain('npm test')
}

test('the unpacked tarball is a plugin and a command with no install, and credits its libraries', async () => {
  const box = await wastefulProject()
  const tarball = inCheckout('npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', box.root)
  await box.run('tar', ['-xzf', tarball], box.root)
  const folder = join(box.root, 'package')
  const notices = readFileSync(join(folder, 'dist/NOTICES.txt'), 'utf8')
  const { dependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))

  await expectMainJob(box, join(folder, 'dist/longhaul.js'), ['--plugin-dir', folder])
  for (const name of [...Object.keys(dependencies), 'ink', 'react']) expect(notices).toContain(`\n${name} `)
  expect(readdirSync(folder).filter((name) => /node_modules|lock/.test(name))).toEqual([])
})

test('a global npm install from a git URL gives the command, and `longhaul install` then gives the plugin', async () => {
  const box = await wastefulProject()
  await shareNpmCache(box)
  const prefix = join(box.root, 'global')
  await box.run('npm', ['install', '--global', '--prefix', prefix, `git+${await publish(box)}`])
  await box.run(join(prefix, 'bin/longhaul'), ['install'])

  await expectMainJob(box, join(prefix, 'bin/longhaul'))
})

test('beside the sources, a stale bundle is never loaded', async () => {
  const box = await sandbox({ plugin: null })
  const folder = join(box.root, 'checkout')
  const answering = (text) =>
    `export function register(on) { on('command.run', { command: 'goal' }, () => ({ text: '${text}' })) }`
  for (const file of ['.claude-plugin/plugin.json', 'hooks/hooks.json', 'hooks/entry.ts'])
    cpSync(join(checkout, file), join(folder, file))
  await writeFiles(folder, { 'hooks/register.ts': answering('sources'), 'hooks/register.js': answering('bundle') })

  expect((await runHeadless(box, '/goal', { args: ['--plugin-dir', folder] })).text).toContain('sources')
})
