import { MINUTE_MS } from '../core/amounts.ts'
import type { Event, Happening } from '../core/event.ts'
import { charsOf, countOf, type Fields, fieldsOf, listOf, stringOf } from '../core/fields.ts'
import { MAIN, type ReplyEvent, type TurnEnd } from '../core/ledger/event.ts'
import { endedTasksIn } from '../core/ledger/tasks.ts'
import { usageOf } from '../core/ledger/usage.ts'
import { tokensOf } from '../core/text.ts'
import { InputQueue } from './queue.ts'
import { Recent } from './recent.ts'
import { speechOf, textOf } from './speech.ts'

type Use = { loop: string; tool: string; input: Fields; cwd: string; atMs: number; ranMs?: number }

/** One API message, gathered from its several rows until its loop moves on. */
type Message = { id: string; reply: ReplyEvent; startMs: number; atMs: number; chars: number; isStreaming: boolean }

type Thread = { lastMs: number; isInTurn: boolean; message?: Message; command?: string }

const MAX_REQUEST_MS = 10 * MINUTE_MS
/** Versions that write progress rows write a command's first one after this long. */
const FIRST_PROGRESS_MS = 3_000

/** Turns a transcript's rows, in order, into the events that the live hooks would have sent. */
export class Translator {
  private readonly threads = new Recent<Thread>()
  private readonly uses = new Recent<Use>()
  private readonly seen = new Recent<true>()
  private readonly chains = new Recent<string>()
  private readonly queue = new InputQueue()
  private readonly emit: (event: Event) => void
  private atMs = 0
  private isOpened = false
  private hasProgressRows = false

  constructor(emit: (event: Event) => void) {
    this.emit = emit
  }

  take(row: Fields, loop = this.loopOf(row)): void {
    this.atMs = Date.parse(stringOf(row.timestamp)) || this.atMs
    if (!this.isOpened && typeof row.cwd === 'string') {
      this.isOpened = true
      this.say({ kind: 'opened', root: row.cwd })
    }
    if (row.type === 'assistant') this.assistant(row, loop)
    else if (row.type === 'user') this.user(row, loop)
    else if (row.type === 'progress') this.progress(row, fieldsOf(row.data))
    else if (row.type === 'attachment') this.attachment(fieldsOf(row.attachment), loop)
    else if (row.type === 'system') this.system(row, loop)
    else if (row.type === 'queue-operation') this.queue.operate(row)
  }

  end(): void {
    for (const [loop, { message }] of this.threads.entries()) {
      if (loop !== MAIN || message?.reply.callCount === 0) this.endTurn(loop, 'answer')
      else this.closeMessage(loop)
    }
  }

  /** Early versions give a subagent's rows no agent id: there, a chain of parents is one agent. */
  private loopOf(row: Fields): string {
    if (row.isSidechain !== true) return MAIN
    const uuid = stringOf(row.uuid)
    return stringOf(row.agentId) || this.chains.set(uuid, this.chains.get(stringOf(row.parentUuid)) ?? uuid)
  }

  private say(happening: Happening, atMs = this.atMs): void {
    this.emit({ atMs, ...happening })
  }

  private thread(loop: string): Thread {
    return this.threads.get(loop) ?? this.threads.set(loop, { lastMs: this.atMs, isInTurn: false })
  }

  private isNew(id: string): boolean {
    return id === '' || (this.seen.get(id) === undefined && this.seen.set(id, true))
  }

  private closeMessage(loop: string): void {
    const thread = this.thread(loop)
    if (!thread.message) return
    const { reply, chars, atMs } = thread.message
    thread.message = undefined
    this.say({ ...reply, usage: { ...reply.usage, output: Math.max(reply.usage.output, tokensOf(chars)) } }, atMs)
  }

  private endTurn(loop: string, end: TurnEnd): void {
    this.closeMessage(loop)
    const thread = this.thread(loop)
    if (thread.isInTurn) this.say({ kind: 'turn-ended', loop, end }, thread.lastMs)
    thread.isInTurn = false
  }

  private prompt(loop: string, text: string): void {
    this.closeMessage(loop)
    Object.assign(this.thread(loop), { isInTurn: true, command: undefined })
    this.say({ kind: 'prompt', loop, text })
  }

  private openMessage(id: string, message: Fields, loop: string): void {
    const thread = this.thread(loop)
    if (thread.command !== undefined) this.prompt(loop, thread.command)
    this.closeMessage(loop)
    const startMs = Math.max(thread.lastMs, this.atMs - MAX_REQUEST_MS)
    const [model, usage] = [stringOf(message.model), usageOf(message.usage)]
    const reply: ReplyEvent = { kind: 'reply', loop, model, usage, text: '', callCount: 0, tookMs: 0 }
    thread.message = { id, reply, startMs, atMs: this.atMs, chars: 0, isStreaming: true }
    thread.isInTurn = true
    this.say({ kind: 'request', loop, id }, Math.min(startMs, this.atMs))
  }

  private assistant(row: Fields, loop: string): void {
    const message = fieldsOf(row.message)
    if (message.model === '<synthetic>') {
      if (row.isApiErrorMessage === true) this.endTurn(loop, 'error')
      return
    }
    const [id, thread] = [stringOf(message.id), this.thread(loop)]
    if (loop === MAIN) for (const text of this.queue.deliveredBefore(row)) this.speech({}, text, loop)
    if (this.isNew(id)) this.openMessage(id, message, loop)
    const open = thread.message?.id === id ? thread.message : undefined
    const uses = listOf(message.content).filter((block) => block.type === 'tool_use' && this.isNew(stringOf(block.id)))
    for (const { id, name, input } of uses) {
      this.uses.set(stringOf(id), {
        loop,
        tool: stringOf(name),
        input: fieldsOf(input),
        cwd: stringOf(row.cwd),
        atMs: this.atMs,
      })
    }
    if (!open) return
    const [{ reply }, text] = [open, textOf(message.content)]
    if (text !== '' && !reply.text.endsWith(text)) reply.text += reply.text === '' ? text : `\n${text}`
    reply.callCount += uses.length
    reply.usage.output = Math.max(reply.usage.output, countOf(fieldsOf(message.usage).output_tokens) ?? 0)
    if (open.isStreaming) reply.tookMs = Math.min(MAX_REQUEST_MS, Math.max(0, this.atMs - open.startMs))
    open.chars += text.length + uses.reduce((sum, use) => sum + charsOf(use.input), 0)
    open.atMs = thread.lastMs = this.atMs
  }

  private result(block: Fields, result: Fields): void {
    const id = stringOf(block.tool_use_id)
    const use = this.uses.take(id)
    if (!use) return
    const { loop, tool, input, cwd } = use
    const { message } = this.thread(loop)
    if (message) message.isStreaming = false
    if (result.status === 'completed' && typeof result.agentId === 'string') this.endTurn(result.agentId, 'answer')
    const elapsedMs = Math.max(0, this.atMs - use.atMs)
    const isQuick = tool === 'Bash' && loop === MAIN && this.hasProgressRows
    const knownMs = use.ranMs ?? countOf(result.durationMs) ?? (isQuick ? FIRST_PROGRESS_MS : undefined)
    const ranMs = knownMs === undefined ? undefined : Math.min(knownMs, elapsedMs)
    const [output, isError] = [textOf(block.content), block.is_error === true]
    this.say({ kind: 'call', loop, id, tool, input, output, result, isError, cwd, elapsedMs, ranMs })
  }

  private user(row: Fields, loop: string): void {
    const { content } = fieldsOf(row.message)
    const results = listOf(content).filter((block) => block.type === 'tool_result')
    for (const block of results) this.result(block, fieldsOf(row.toolUseResult))
    if (results.length === 0 && this.isNew(stringOf(row.uuid))) {
      const isAtPause = this.thread(loop).message?.reply.callCount === 0
      if (isAtPause && row.isMeta !== true) this.endTurn(loop, 'answer')
      this.speech(row, content, loop)
    }
    this.thread(loop).lastMs = this.atMs
  }

  private speech(row: Fields, content: unknown, loop: string): void {
    const speech = speechOf(row, content)
    this.queue.forget(textOf(content))
    if (speech.kind === 'user') this.prompt(loop, speech.text)
    else if (speech.kind === 'command') this.thread(loop).command = speech.text
    else if (speech.kind === 'interruption') this.endTurn(loop, 'aborted')
    else if (speech.kind === 'shell') this.say({ kind: 'tree-changed' })
    else if (textOf(content).startsWith('<local-command-stdout>')) this.thread(loop).command = undefined
    else for (const taskId of endedTasksIn(textOf(content))) this.say({ kind: 'task-ended', taskId })
  }

  private progress(row: Fields, data: Fields): void {
    if (data.type === 'agent_progress')
      this.take({ cwd: row.cwd, ...fieldsOf(data.message) }, stringOf(data.agentId) || 'agent')
    if (data.type !== 'bash_progress') return
    this.hasProgressRows = true
    const use = this.uses.get(stringOf(row.parentToolUseID))
    if (use) use.ranMs = 1_000 * ((countOf(data.elapsedTimeSeconds) ?? 0) + 1)
  }

  private attachment(attachment: Fields, loop: string): void {
    if (attachment.type === 'queued_command') this.speech(attachment, attachment.prompt, loop)
    else if (attachment.type === 'edited_text_file') this.say({ kind: 'tree-changed' })
    else if (attachment.type === 'goal_status') this.say({ kind: 'goal-set', isActive: attachment.met !== true })
    else if (attachment.type === 'instructions' && loop === MAIN) {
      const texts = listOf(attachment.files).map((file) => stringOf(file.content))
      this.say({ kind: 'instructed', text: texts.join('\n') })
    }
  }

  private system({ subtype }: Fields, loop: string): void {
    if (subtype === 'turn_duration') this.endTurn(loop, 'answer')
    if (subtype !== 'compact_boundary' && subtype !== 'microcompact_boundary') return
    this.closeMessage(loop)
    this.thread(loop).lastMs = this.atMs
    this.say({ kind: subtype === 'compact_boundary' ? 'compacted' : 'trimmed', loop })
  }
}
