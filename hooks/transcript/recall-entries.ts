import type { Event } from '../core/event.ts'
import { type Fields, stringOf } from '../core/fields.ts'
import { MAIN } from '../core/ledger/event.ts'
import { phrase } from '../core/text.ts'
import { RECALL_TOOL } from './recall-tool.ts'

export type Voice = 'user' | 'claude' | 'record' | 'agent' | 'call'

/** One thing that was said or done. `title` is masked; `text` is not yet. */
export type Entry = { voice: Voice; who: string; title: string; text: string; atMs: number }

const MAX_TITLE_CHARS = 160
const MAX_INPUT_DEPTH = 4
const SUBJECTS = ['command', 'file_path', 'notebook_path', 'url', 'pattern', 'query', 'skill', 'description']
/** What these take in and give back is conversation, not the contents of files. */
const SPOKEN_TOOLS: ReadonlySet<string> = new Set(['AskUserQuestion', 'ExitPlanMode', 'Task', 'Agent'])

/** As `name: value` lines, which keep a secret beside the name that gives it away. */
function linesOf(value: unknown, name: string, depth: number): string[] {
  if (typeof value !== 'object' || value === null) return [`${name}: ${value}`]
  if (depth === 0) return []
  return Object.entries(value).flatMap(([key, each]) => linesOf(each, Array.isArray(value) ? name : key, depth - 1))
}

function callEntry(tool: string, input: Fields, output: string): Pick<Entry, 'title' | 'text'> {
  const key = SUBJECTS.find((each) => stringOf(input[each]) !== '') ?? ''
  const subject = stringOf(input[key])
  const isInTitle = subject.length < MAX_TITLE_CHARS
  const rest = Object.entries(input).filter(([name]) => name !== key || !isInTitle)
  const lines = rest.flatMap(([name, value]) => linesOf(value, name, MAX_INPUT_DEPTH))
  return {
    title: phrase(subject, MAX_TITLE_CHARS) || phrase(tool, MAX_TITLE_CHARS),
    text: [...lines, output].join('\n'),
  }
}

/** What `event` holds that is worth finding again. Recall's own answers are not, or they would crowd out their sources. */
export function entryOf(event: Event): Entry | undefined {
  if (event.kind !== 'prompt' && event.kind !== 'reply' && event.kind !== 'call') return undefined
  const { atMs } = event
  const isMain = event.loop === MAIN
  if (event.kind === 'call') {
    const { tool, input, output, isError } = event
    if (tool.endsWith(`longhaul__${RECALL_TOOL.name}`)) return undefined
    const who = `${isMain ? '' : "a subagent's "}${isError ? 'failed ' : ''}${phrase(tool, 80)} call`
    return { voice: SPOKEN_TOOLS.has(tool) ? 'agent' : 'call', who, atMs, ...callEntry(tool, input, output) }
  }
  const said = { title: '', text: event.text, atMs }
  if (!isMain) return { voice: 'agent', who: event.kind === 'prompt' ? "a subagent's brief" : 'a subagent', ...said }
  return event.kind === 'prompt'
    ? { voice: 'user', who: 'the user', ...said }
    : { voice: 'claude', who: 'Claude', ...said }
}
