import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { claudeBinary } from './claude-binary.ts'
import type { Sandbox } from './sandbox.ts'
import { until } from './until.ts'

/** One line of Claude Code's stream-json output. */
export type StreamEvent = { type: string; session_id: string; result?: string; is_error?: boolean }

/** How a prompt or a slash command ended, with the lines printed since the previous one. */
export type Turn = { text: string; isError: boolean; sessionId: string; events: StreamEvent[] }

function launch(sandbox: Sandbox, args: string[]) {
  const child = spawn(claudeBinary, [...sandbox.args, '-p', '--verbose', '--output-format', 'stream-json', ...args], {
    cwd: sandbox.project,
    env: sandbox.env,
  })
  const unread: StreamEvent[] = []
  let stderr = ''
  createInterface(child.stdout).on('line', (line) => unread.push(JSON.parse(line)))
  child.stderr.setEncoding('utf8').on('data', (text) => {
    stderr += text
  })
  const closed = once(child, 'close')
  const failure = (cause: string) => `${cause}\n${stderr}\n${JSON.stringify(unread.slice(-3))}`

  async function nextTurn(timeoutMs?: number): Promise<Turn> {
    const findResult = () => {
      const found = unread.find(({ type }) => type === 'result')
      if (!found && child.stdout.readableEnded) throw new Error(failure('Claude Code ended with no result.'))
      return found
    }
    const end = await until(findResult, () => failure('The turn never ended.'), timeoutMs)
    const events = unread.splice(0, unread.indexOf(end) + 1)
    return { text: end.result ?? '', isError: end.is_error ?? false, sessionId: end.session_id, events }
  }

  async function kill() {
    child.kill('SIGKILL')
    await closed
  }

  async function exit() {
    child.stdin.end()
    await closed
  }

  sandbox.onClose(kill)
  return { stdin: child.stdin, stderr: () => stderr, nextTurn, kill, exit }
}

/** `args` are Claude Code's own, such as `--continue`. `timeoutMs` bounds each turn. */
export type HeadlessOptions = { args?: string[]; timeoutMs?: number }

/** Runs `claude -p` on one prompt or slash command, until the process has ended. */
export async function runHeadless(sandbox: Sandbox, prompt: string, { args = [], timeoutMs }: HeadlessOptions = {}) {
  const session = launch(sandbox, args)
  session.stdin.end(prompt)
  const turn = await session.nextTurn(timeoutMs)
  await session.exit()
  return { ...turn, stderr: session.stderr() }
}

/** Starts a headless session that takes one prompt or slash command after another. */
export function startHeadless(sandbox: Sandbox, { args = [], timeoutMs }: HeadlessOptions = {}) {
  const { stdin, nextTurn, ...session } = launch(sandbox, ['--input-format', 'stream-json', ...args])
  return {
    ...session,
    send(text: string) {
      stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content: text } })}\n`)
      return nextTurn(timeoutMs)
    },
  }
}
