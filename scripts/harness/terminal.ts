import { mkdtemp, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { claudeBinary } from './claude-binary.ts'
import { type InteractiveOptions, interactiveLaunch } from './interactive.ts'
import type { Sandbox } from './sandbox.ts'
import { until } from './until.ts'

export type TerminalOptions = InteractiveOptions & { columns?: number; rows?: number }

type Sought = string | RegExp

const tmuxConfig = 'set -g status off\nset -g remain-on-exit on\nset -g focus-events on\nset -s escape-time 0\n'

const shows = (screen: string, sought: Sought) =>
  typeof sought === 'string' ? screen.includes(sought) : screen.search(sought) >= 0

const squeeze = (text: string) => text.replace(/\s/g, '')

/** What the prompt box holds, without white space; `undefined` while there is none on the screen. */
function draftOn(screen: string) {
  const box = [...screen.matchAll(/^─.*\n❯(.*(?:\n[^─\n].*)*)\n─/gm)].at(-1)?.[1]
  return box === undefined ? undefined : squeeze(box)
}

/** Starts an interactive session in a tmux server of its own, and waits for its prompt. */
export async function openTerminal(sandbox: Sandbox, { columns = 100, rows = 40, ...options }: TerminalOptions = {}) {
  const folder = await mkdtemp(join(sandbox.root, 't'))
  const config = join(folder, 'conf')
  // tmux takes a final semicolon for the end of a command.
  const tmux = (...args: string[]) =>
    sandbox.run('tmux', ['-u', '-S', join(folder, 's'), '-f', config, ...args.map((arg) => arg.replace(/;$/, '\\;'))])
  const size = (width: number, height: number) => ['-x', String(width), '-y', String(height)]
  const { args, env } = interactiveLaunch(sandbox, options)
  const command = ['env', '-i', ...Object.entries(env).map((pair) => pair.join('=')), claudeBinary, ...args]

  await writeFile(config, tmuxConfig)
  const pid = Number(await tmux('new-session', '-d', '-P', '-F', '#{pane_pid}', ...size(columns, rows), ...command))

  const screen = () => tmux('capture-pane', '-p')
  const press = async (...keys: string[]) => void (await tmux('send-keys', ...keys))
  const type = (text: string) => press('-l', '--', text)
  const hasEnded = async () => (await tmux('display-message', '-p', '#{pane_dead}')).trim() === '1'

  async function watch(test: (screen: string) => boolean | Promise<boolean>, goal: string, timeoutMs?: number) {
    let last = ''
    const probe = async () => {
      last = await screen()
      return test(last)
    }
    await until(probe, () => `Waited in vain for ${goal}. The screen:\n${last.trimEnd()}`, timeoutMs)
    return last
  }

  async function submit(line: string) {
    const tail = squeeze(line).slice(-20)
    const isDrafted = (shown: string) => draftOn(shown)?.includes(tail) ?? false
    await type(line)
    await watch(isDrafted, `the prompt to hold "${line}"`)
    await press('Enter')
    await watch((shown) => !isDrafted(shown) || hasEnded(), `the prompt to send "${line}"`)
  }

  const waitForExit = () => watch(hasEnded, 'Claude Code to end')

  async function kill() {
    if (!(await hasEnded())) process.kill(pid, 'SIGKILL')
    await waitForExit()
  }

  sandbox.onClose(async () => {
    await kill()
    await tmux('kill-server')
  })
  await watch((shown) => draftOn(shown) !== undefined, 'the prompt')

  return {
    /** The visible screen as plain text. */
    screen,
    /** The visible screen with its colours. */
    ansi: () => tmux('capture-pane', '-p', '-e'),
    /** The screen and what has scrolled off it. */
    scrollback: () => tmux('capture-pane', '-p', '-S', '-'),
    type,
    /** Presses keys by their tmux names: `Enter`, `Escape`, `Tab`, `Up`, `C-c`, `1`. */
    press,
    /** Types one line at the prompt and sends it, also mid-turn. */
    submit,
    /** Gives the first screen that shows `sought`. */
    waitFor: (sought: Sought, timeoutMs?: number) => watch((shown) => shows(shown, sought), `${sought}`, timeoutMs),
    waitForGone: (sought: Sought) => watch((shown) => !shows(shown, sought), `${sought} to go`),
    resize: async (width: number, height = rows) => void (await tmux('resize-window', ...size(width, height))),
    /** Ends the session as a crash would. */
    kill,
    /** Ends the session as a user would. */
    async exit() {
      await submit('/exit')
      await waitForExit()
    },
  }
}
