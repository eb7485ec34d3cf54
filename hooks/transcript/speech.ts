import { type Fields, fieldsOf, listOf, stringOf } from '../core/fields.ts'

/** Who or what is behind the text of a `user` row; most are not the user. */
export type Speech =
  | { kind: 'user'; text: string }
  | { kind: 'command'; text: string }
  | { kind: 'interruption' }
  | { kind: 'shell' }
  | { kind: 'machine' }

const EDITOR_NOTE = /^\s*<(?:ide_\w+|system-reminder)>/
const MACHINE =
  /^\s*(?:<(?:task-notification|local-command-\w+|bash-std\w+|[\w-]*hook[\w-]*|teammate-message)[ >]|Caveat: The messages below)/
const HUMAN_ORIGINS: ReadonlySet<unknown> = new Set([undefined, 'human', 'composer', 'bridge', 'sdk'])

/** The text of a message's or a result's content, which is a string or a list of blocks. */
export const textOf = (content: unknown): string =>
  typeof content === 'string'
    ? content
    : listOf(content)
        .flatMap((block) => (block.type === 'text' ? [stringOf(block.text)] : []))
        .join('\n')

function tagged(text: string, tag: string): string {
  const [start, end] = [text.indexOf(`<${tag}>`), text.lastIndexOf(`</${tag}>`)]
  return start >= 0 && end > start ? text.slice(start + tag.length + 2, end) : ''
}

/** `row` is a `user` row or a `queued_command` attachment, and `content` what it says. */
export function speechOf(row: Fields, content: unknown): Speech {
  const origin = fieldsOf(row.origin)
  const isHuman = HUMAN_ORIGINS.has(origin.kind) || origin.asUser === true
  const blocks = listOf(content).filter((block) => !EDITOR_NOTE.test(stringOf(block.text)))
  const text = textOf(Array.isArray(content) ? blocks : content)
  if (text.startsWith('[Request interrupted')) return { kind: 'interruption' }
  if (text.startsWith('<bash-input>')) return { kind: 'shell' }
  if (
    !isHuman ||
    row.isMeta ||
    row.rowSource === 'hook' ||
    row.isCompactSummary ||
    MACHINE.test(text) ||
    text.trim() === ''
  )
    return { kind: 'machine' }
  if (!text.startsWith('<command-')) return { kind: 'user', text }
  return { kind: 'command', text: `${tagged(text, 'command-name')} ${tagged(text, 'command-args')}`.trim() }
}
