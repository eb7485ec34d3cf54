import type { Fields } from '../fields.ts'
import { relativePath } from '../paths.ts'
import { phrase } from '../text.ts'
import type { Act } from './act.ts'
import type { CallEvent } from './event.ts'

/** `skipped`: it never ran, because the user refused it, pressed Esc, or a sibling call failed. */
export type Outcome = 'ok' | 'failed' | 'skipped'

/** The model request that asked for a call. */
export type Request = {
  /** Counts the session's requests, of all loops, in the order sent. */
  seq: number
  callCount: number
  /** How much the model said beside its calls. */
  textChars: number
  model: string
  usd: number
  ms: number
}

/** One row of the ledger. */
export type Call = {
  id: string
  loop: string
  tool: string
  input: Fields
  output: string
  act: Act
  outcome: Outcome
  /** When it finished. */
  atMs: number
  /** Time really worked: no wait for the user, and parallel calls share theirs. */
  workedMs: number
  /** What the call and its result added to its loop's context. */
  inputTokens: number
  outputTokens: number
  /** How many prompts its loop had had. */
  turn: number
  /** How often its loop's context had been compacted or trimmed. */
  epoch: number
  /** How often something other than a call had changed the project. */
  outsideChanges: number
  request: Request
}

const SKIPPED =
  /^(?:<tool_use_error>)?(?:The user doesn't want to|User rejected|User chose to|\[Request interrupted|Sibling tool call errored|Cancelled|Permission (?:to use|for this)|Claude requested permissions|This command requires approval)/

export function outcomeOf({ isError, output }: CallEvent, act: Act): Outcome {
  if (isError) return SKIPPED.test(output) ? 'skipped' : 'failed'
  return act.kind === 'shell' && act.report?.verdict === 'failed' ? 'failed' : 'ok'
}

/** The paths that a call wrote, or `unknown` when it may have changed anything. */
export function writesOf({ act, outcome }: Pick<Call, 'act' | 'outcome'>): readonly string[] | 'unknown' {
  if (outcome === 'skipped') return []
  if (act.kind === 'edit' || act.kind === 'write') return outcome === 'ok' ? [act.path] : []
  if (act.kind !== 'shell') return []
  return act.steps.some((step) => step.writes === 'unknown') ? 'unknown' : act.steps.flatMap((step) => step.writes)
}

const MAX_LABEL_CHARS = 160
const LEADING_COMMENTS = /^(?:\s*#[^\n]*\n)+(?=\s*\S)/

/** A call in one line, as a person would name it. */
export function labelOf({ act, tool, input }: Pick<Call, 'act' | 'tool' | 'input'>, root: string): string {
  if (act.kind === 'shell') return phrase(act.command.replace(LEADING_COMMENTS, ''), MAX_LABEL_CHARS)
  const from = act.kind === 'read' && act.offset !== undefined ? ` from line ${act.offset}` : ''
  const about =
    'path' in act
      ? relativePath(root, act.path) + from
      : (input.description ?? input.pattern ?? Object.values(input).find((value) => typeof value === 'string') ?? '')
  return phrase(`${tool} ${about}`, MAX_LABEL_CHARS)
}
