import { z } from '../../libs.ts'
import type { Task } from '../ledger/tasks.ts'
import { list } from './list.ts'

/** Orders facts and notes over a whole lineage, which neither a clock nor one session's ledger can. */
const seq = z.number()

const Message = z.object({
  seq,
  text: z.string(),
  /** `choice` answers a question dialog; `refusal` was typed while rejecting a tool call. */
  via: z.enum(['prompt', 'choice', 'refusal']),
  /** What it responds to: Claude's words before it, the dialog's question, or the rejected call. */
  about: z.optional(z.string()),
  /** An earlier numbered list of Claude's, whose numbers it uses. */
  cites: z.optional(z.string()),
  /** `answered`: a turn ended in an answer after it, which does not prove the work done. */
  state: z.enum(['open', 'answered']),
})
export type Message = z.infer<typeof Message>

const Todo = z.object({ id: z.string(), text: z.string(), status: z.enum(['pending', 'in_progress', 'completed']) })
export type Todo = z.infer<typeof Todo>

/** `editedSeq` is absent from a file that was only read. `defined` holds the first lines of what its edits defined. */
const FileUse = z.object({ seq, path: z.string(), editedSeq: z.optional(seq), defined: z.optional(list(z.string())) })
export type FileUse = z.infer<typeof FileUse>

const Check = z.object({
  seq,
  command: z.string(),
  dir: z.string(),
  verdict: z.enum(['passed', 'failed', 'unknown']),
  failing: list(z.string()),
})
export type Check = z.infer<typeof Check>

/** What must not be done twice. `unsure`: its command line failed, perhaps after this part had run. */
const Deed = z.object({
  seq,
  kind: z.enum(['commit', 'outside']),
  text: z.string(),
  result: z.string(),
  outcome: z.enum(['done', 'unsure']),
})
export type Deed = z.infer<typeof Deed>

/** `tried` names the files edited since the failure before it. */
const Failure = z.object({ seq, call: z.string(), error: z.string(), tried: list(z.string()) })
export type Failure = z.infer<typeof Failure>

/** Something that Claude said or called in the main loop. `call` is the call's id, and `detail` what it found or added. */
const Move = z.object({
  seq,
  kind: z.enum(['said', 'ok', 'failed', 'skipped']),
  text: z.string(),
  call: z.optional(z.string()),
  detail: z.optional(z.string()),
})
export type Move = z.infer<typeof Move>

const Running = z.object({
  id: z.string(),
  kind: z.enum(['command', 'server', 'agent', 'workflow']),
  label: z.string(),
}) satisfies z.ZodMiniType<Task>

/** What code can copy from a lineage of sessions. Lists are oldest first, paths absolute, and all text is masked. */
export const Facts = z.object({
  /** The newest `seq` given out. */
  seq,
  messages: list(Message),
  /** How many entries each list has lost to its bound. */
  dropped: z.object({ messages: z.number(), deeds: z.number(), files: z.number(), todos: z.number() }),
  turn: z.enum(['running', 'answer', 'aborted', 'refusal', 'error']),
  /** Claude's latest words since the user's latest prompt. */
  said: z.optional(z.object({ seq, text: z.string() })),
  /** The latest numbered list or table that Claude wrote. */
  numbered: z.optional(z.string()),
  /** A question dialog that the user closed without answering. */
  unanswered: z.optional(z.string()),
  moves: list(Move),
  plan: z.optional(z.object({ seq, text: z.string(), path: z.optional(z.string()) })),
  todos: list(Todo),
  skills: list(z.string()),
  files: list(FileUse),
  /** When the project's code last changed. */
  changedSeq: seq,
  checks: list(Check),
  failures: list(Failure),
  deeds: list(Deed),
  running: list(Running),
})
export type Facts = z.infer<typeof Facts>

export const NO_FACTS: Facts = {
  seq: 0,
  messages: [],
  dropped: { messages: 0, deeds: 0, files: 0, todos: 0 },
  turn: 'answer',
  moves: [],
  todos: [],
  skills: [],
  files: [],
  changedSeq: 0,
  checks: [],
  failures: [],
  deeds: [],
  running: [],
}
