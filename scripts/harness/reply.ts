import type { ModelRequest } from './request.ts'

export type ToolCall = { name: string; input: Record<string, unknown>; id?: string }

/** What the model reports. Claude Code believes it, so this puts the context at any size. */
export type Usage = {
  /** By default a quarter of the request's characters. */
  contextTokens?: number
  /** By default what the conversation's previous request held; 0 is a cold cache. */
  cacheReadTokens?: number
  /** By default the rest of the context. */
  cacheWriteTokens?: number
  cacheTtl?: '5m' | '1h'
  outputTokens?: number
}

export type Answer = { text?: string; calls?: ToolCall[]; stopReason?: 'refusal' | 'max_tokens'; usage?: Usage }

/** An HTTP error. Claude Code retries it, even a 400, and each retry takes the script's next reply. */
export type Failure = { status: number; message?: string }

/** A bare string is a text answer. */
export type Reply = string | ((Answer | Failure) & { delayMs?: number })

export type Responder = (request: ModelRequest) => Reply | Promise<Reply>

/** A reply that calls one tool. */
export const call = (name: string, input: ToolCall['input']): Answer => ({ calls: [{ name, input }] })

export const bash = (command: string): Answer => call('Bash', { command })

/** A reply that calls several tools at once. */
export const together = (...answers: Answer[]): Answer => ({ calls: answers.flatMap(({ calls = [] }) => calls) })

/** A script step that keeps its request waiting, and so its turn running, until `release` is called. */
export function hold(reply: Reply): Responder & { release(): void } {
  let release = () => {}
  const released = new Promise<Reply>((resolve) => {
    release = () => resolve(reply)
  })
  return Object.assign(() => released, { release })
}
