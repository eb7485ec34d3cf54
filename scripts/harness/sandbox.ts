import { execFile } from 'node:child_process'
import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { claudeBinary } from './claude-binary.ts'
import { type Script, startModel } from './model.ts'

export const checkout = resolve(fileURLToPath(import.meta.url), '../../..')

const apiKey = 'sk-ant-made-up-for-the-scripted-model'
const everydayTools = ['Bash', 'Read', 'Edit', 'Write', 'Glob', 'Grep', 'Agent', 'Skill']

export type SandboxOptions = {
  script?: Script
  /** The project's files by relative path, all committed. One that starts with `#!` is executable. */
  files?: Record<string, string>
  /** The plugin's folder: this checkout by default, `null` for none. */
  plugin?: string | null
  /** The plugin's /config settings. */
  options?: Record<string, unknown>
  /** Permission rules: the everyday tools by default, `[]` to be asked. */
  allow?: string[]
  /** More of the user's settings.json. */
  settings?: Record<string, unknown>
  env?: Record<string, string>
}

export type Sandbox = Awaited<ReturnType<typeof openSandbox>>

/** Writes files under `folder`. One that starts with `#!` is executable. */
export async function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, name)
    await mkdir(dirname(path), { recursive: true })
    await writeFile(path, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 })
  }
}

async function pluginConfigs(plugin: string, options: SandboxOptions['options'] = {}) {
  const { name } = JSON.parse(await readFile(join(plugin, '.claude-plugin/plugin.json'), 'utf8')) as { name: string }
  return { [`${name}@inline`]: { options } }
}

/**
 * A scratch home, a scratch git project and a scripted model, for any number of sessions.
 * Of the caller's environment only PATH gets in.
 */
export async function openSandbox(given: SandboxOptions = {}) {
  const { plugin = checkout, allow = everydayTools } = given
  const configs = plugin === null ? {} : await pluginConfigs(plugin, given.options)
  const root = await realpath(await mkdtemp(join(tmpdir(), 'longhaul-')))
  const home = join(root, 'home')
  const project = join(root, 'project')
  const model = await startModel(given.script)
  const closers: (() => Promise<unknown>)[] = []
  const env = {
    PATH: process.env.PATH ?? '',
    HOME: home,
    TMPDIR: root,
    TERM: 'xterm-256color',
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: apiKey,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_GATEWAY_HINT_HEADERS: '1',
    // Watching would write declarations into the plugin's folder, and reload the plugin at each edit there.
    CLAUDE_CODE_PLUGIN_DIR_WATCH: '0',
    DISABLE_AUTOUPDATER: '1',
    ...given.env,
  }

  async function run(program: string, args: string[], cwd = project) {
    const running = promisify(execFile)(program, args, { cwd, env })
    running.child.stdin?.end()
    const { stdout } = await running.catch((error: Error & { stdout?: string }) => {
      throw new Error(`${error.message}${error.stdout ?? ''}`)
    })
    return stdout
  }

  await mkdir(project)
  await writeFiles(project, given.files ?? {})
  await writeFiles(home, {
    '.gitconfig': '[user]\nname = Sandbox\nemail = sandbox@example.invalid\n[init]\ndefaultBranch = main\n',
    '.claude.json': JSON.stringify({
      hasCompletedOnboarding: true,
      hasSeenAutoDefaultNudge: true,
      theme: 'dark',
      customApiKeyResponses: { approved: [apiKey.slice(-20)] },
      projects: { [project]: { hasTrustDialogAccepted: true } },
    }),
    '.claude/settings.json': JSON.stringify({
      permissions: { allow, defaultMode: 'default' },
      pluginConfigs: configs,
      ...given.settings,
    }),
  })
  await run('git', ['init'])
  await run('git', ['add', '.'])
  await run('git', ['commit', '--allow-empty', '--message', 'Start'])

  return {
    root,
    home,
    project,
    model,
    env,
    /** The arguments that every session starts with. */
    args: plugin === null ? [] : ['--plugin-dir', plugin],
    /** Runs a program in the project with the sandbox's environment. Gives its output, or throws with it. */
    run,
    /** Runs a subcommand, such as `claude('plugin', 'list')`. */
    claude: (...args: string[]) => run(claudeBinary, args),
    transcriptPath: (sessionId: string) =>
      join(home, '.claude/projects', project.replace(/[^a-zA-Z0-9]/g, '-'), `${sessionId}.jsonl`),
    onClose: (closer: () => Promise<unknown>) => void closers.push(closer),
    /** Ends the sandbox's sessions and its model, and deletes its files. */
    async close() {
      await Promise.all(closers.map((closer) => closer()))
      await Promise.all([model.close(), rm(root, { recursive: true, force: true, maxRetries: 5 })])
    },
  }
}
