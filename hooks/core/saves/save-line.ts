import type { Save } from './saved.ts'

type Field = 'task' | 'decision' | 'status' | 'id'

const FLAGS = new Map<string, Field | 'no-md'>([
  ['-d', 'decision'],
  ['--decision', 'decision'],
  ['-s', 'status'],
  ['--status', 'status'],
  ['-i', 'id'],
  ['--session-id', 'id'],
  ['--no-md', 'no-md'],
])

/** A long flag with its `=`, a quotation that opens a word, or a word. An apostrophe inside a word closes nothing. */
const PIECE =
  /--(?:decision|status|session-id)=|(?<quotation>"(?:[^"\\]|\\.)*"|'(?:[^']|(?<=\p{L})'(?=\p{L}))*'|“[^“”]*”)(?![\p{L}\p{N}])|`[^`]*`|\S+/gsu

function textOf(line: string, pieces: readonly RegExpExecArray[]): string {
  const [first, last] = [pieces[0], pieces.at(-1)]
  if (!first || !last) return ''
  if (first === last && first.groups?.quotation) return first[0].slice(1, -1).replaceAll('\\"', '"')
  return line.slice(first.index, last.index + last[0].length)
}

/**
 * Reads what follows `/saver save`. This is prose and no shell line: a text runs to the next flag exactly as typed,
 * and loses its quotes only when they enclose all of it. A flag inside quotes is text.
 */
export function saveOf(line: string): Save {
  const parts: { field: Field; pieces: RegExpExecArray[] }[] = [{ field: 'task', pieces: [] }]
  let hasMarkdown = true
  for (const piece of line.matchAll(PIECE)) {
    const flag = FLAGS.get(piece[0].replace(/=$/, ''))
    if (flag === 'no-md') hasMarkdown = false
    if (flag) parts.push({ field: flag === 'no-md' ? 'task' : flag, pieces: [] })
    else parts.at(-1)?.pieces.push(piece)
    if (!flag && parts.at(-1)?.field === 'id') parts.push({ field: 'task', pieces: [] })
  }
  const all = (wanted: Field) => parts.flatMap(({ field, pieces }) => (field === wanted ? [textOf(line, pieces)] : []))
  for (const field of ['status', 'id'] as const)
    if (all(field).length > 1) throw new Error(`Give one ${field}. Put quotes around a text that holds a flag.`)
  const task = all('task').filter((text) => text !== '')
  return { task: task.join(' '), decisions: all('decision'), status: all('status')[0], id: all('id')[0], hasMarkdown }
}
