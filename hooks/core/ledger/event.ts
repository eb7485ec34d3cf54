import type { Fields } from '../fields.ts'
import type { Usage } from './usage.ts'

/** The id of the main conversation's loop; a subagent's loop has its agent id. */
export const MAIN = 'main'

export type TurnEnd = 'answer' | 'aborted' | 'refusal' | 'error'

export type CallEvent = {
  kind: 'call'
  loop: string
  id: string
  tool: string
  input: Fields
  /** The result as the model read it. */
  output: string
  /** The tool's structured result, where there is one. */
  result: Fields
  isError: boolean
  /** The shell's directory when the call began. */
  cwd: string
  /** From the model's asking to the result, with any wait at a permission prompt. */
  elapsedMs: number
  /** The tool's own run time, where it is known. */
  ranMs?: number
}

/** Closes the loop's latest request. Its calls may finish before or after. */
export type ReplyEvent = {
  kind: 'reply'
  loop: string
  model: string
  usage: Usage
  text: string
  callCount: number
  tookMs: number
}

/** What happens in a session, told alike by the live hooks and by a transcript. */
export type SessionEvent =
  | { kind: 'opened'; root: string }
  | { kind: 'measured'; windowTokens: number; memoryTokens: number; mcpTokens: number }
  /** The text of the CLAUDE.md files in force. */
  | { kind: 'instructed'; text: string }
  /** The user's own words in the main loop; an agent's brief in its loop. */
  | { kind: 'prompt'; loop: string; text: string }
  | { kind: 'request'; loop: string; id: string }
  | ReplyEvent
  | CallEvent
  | { kind: 'turn-ended'; loop: string; end: TurnEnd }
  /** `byRecord`: longhaul's record took the place of a summary. */
  | { kind: 'compacted'; loop: string; byRecord?: boolean }
  /** Old tool results were cleared from the context, with no summary. */
  | { kind: 'trimmed'; loop: string }
  /** Something other than a tool call changed the project: the user's editor or shell, a hook. */
  | { kind: 'tree-changed' }
  | { kind: 'goal-set'; isActive: boolean }
  | { kind: 'task-ended'; taskId: string }
