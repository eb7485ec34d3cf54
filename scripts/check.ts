// `npm test`: runs every check, also after one has failed, and exits with 1 if any did.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { copyPackage } from './build/package.ts'
import { runHeadless } from './harness/headless.ts'
import { checkout, openSandbox, type Sandbox, type SandboxOptions } from './harness/sandbox.ts'

function run(program: string, ...args: string[]) {
  const { error, status, signal } = spawnSync(program, args, { cwd: checkout, stdio: 'inherit' })
  if (error) throw error
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} ended with ${status ?? signal}`)
}

async function inSandbox(options: SandboxOptions, work: (sandbox: Sandbox) => Promise<unknown>) {
  const sandbox = await openSandbox(options)
  await work(sandbox).finally(sandbox.close)
}

/** Claude Code writes its declarations into .claude-plugin/types of a plugin that it watches. */
const writeDeclarations = () =>
  inSandbox({ env: { CLAUDE_CODE_PLUGIN_DIR_WATCH: '1' } }, (sandbox) => runHeadless(sandbox, 'Hello'))

const validate = (...args: string[]) =>
  inSandbox({ plugin: null }, (sandbox) => sandbox.claude('plugin', 'validate', '--strict', ...args))

const validatePlugin = (folder: string) =>
  validate('--profile', 'directory', join(folder, '.claude-plugin/plugin.json'))

const validatePackage = () =>
  inSandbox({ plugin: null }, ({ project }) => {
    copyPackage(project)
    return validatePlugin(project)
  })

const checks: Record<string, () => unknown> = {
  "Claude Code's declarations": writeDeclarations,
  'Lint and format': () => run('biome', 'check', '--error-on-warnings'),
  'Types of hooks/': () => run('tsc', '-p', '.'),
  'Types of scripts/': () => run('tsc', '-p', 'scripts'),
  'Plugin manifest and hooks': () => validatePlugin(checkout),
  'Marketplace manifest': () => validate(join(checkout, '.claude-plugin/marketplace.json')),
  Build: () => run('npm', 'run', '--silent', 'build'),
  'Packaged plugin': validatePackage,
  Tests: () => run('vitest', 'run', '-c', 'scripts/vitest.config.ts'),
}

if (spawnSync('tmux', ['-V']).error) {
  console.error('The tests need tmux, which is not on PATH: install it with `apt install tmux` or `brew install tmux`.')
  process.exit(1)
}

const failed: string[] = []
for (const [name, check] of Object.entries(checks)) {
  console.log(`▸ ${name}`)
  try {
    await check()
  } catch (error) {
    failed.push(name)
    console.error(`✗ ${error instanceof Error ? error.message : error}`)
  }
}
console.log(failed.length > 0 ? `\n✗ Failed: ${failed.join(', ')}` : '\n✓ Every check passed')
process.exitCode = failed.length > 0 ? 1 : 0
