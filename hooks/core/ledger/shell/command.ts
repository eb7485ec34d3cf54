import type { Bash } from '../../../libs.ts'
import { resolvePath } from '../../paths.ts'
import { setOf } from './args.ts'
import { meaningOf } from './meaning.ts'
import type { Step } from './step.ts'
import type { Invocation, Word } from './unwrap.ts'

const PLAIN = /^[\w@%+=:,./-]+$/
const EXPANDS = /[$`*?{]/
const STDOUT_OR_FILE = setOf('> >> >| &> &>> >& <>')
const SHORT_SCRIPTS = /^(npm|pnpm|yarn) (?:run(?:-script)? test|t)(?= |$)|^(pnpm|yarn) run(?= )/

/** Source text up to its first heredoc. */
export function withoutHeredoc(text: string): string {
  const start = text.includes('\n') ? text.indexOf('<<') : -1
  return start < 0 ? text : `${text.slice(0, start)}…`
}

export function wordOf(node: Bash.CommandArgument): Word {
  if (node.type === 'Assignment') return { value: node.text, text: withoutHeredoc(node.text) }
  const { value, text } = node
  if (value === text || PLAIN.test(value)) return { value, text: value.includes('<<') ? withoutHeredoc(value) : value }
  return { value, text: text.includes('$(') ? withoutHeredoc(text) : text }
}

export const joinWrites = (a: Step['writes'], b: Step['writes']): Step['writes'] =>
  a === 'unknown' || b === 'unknown' ? 'unknown' : [...a, ...b]

/** Absolute paths, unless the shell would first expand one of them. */
function resolveWrites(dir: string, paths: Step['writes']): Step['writes'] {
  if (paths === 'unknown' || paths.some((path) => EXPANDS.test(path))) return 'unknown'
  return paths.map((path) => resolvePath(dir, path)).filter((path) => !path.startsWith('/dev/'))
}

/** What redirections write, and whether they take standard output away. */
export function redirected(redirects: readonly Bash.Redirection[], dir: string): Pick<Step, 'writes' | 'isFiltered'> {
  const paths: string[] = []
  let isFiltered = false
  for (const redirect of redirects) {
    if (redirect.type !== 'Redirect' || !redirect.target || !STDOUT_OR_FILE.has(redirect.operator)) continue
    const { descriptor, operator, target } = redirect
    if (operator === '>&' && /^(?:\d+|-)$/.test(target.value)) continue
    paths.push(target.value)
    isFiltered ||= descriptor?.type !== 'FileDescriptor' || descriptor.value === 1
  }
  return { writes: resolveWrites(dir, paths), isFiltered }
}

/** The step of one simple command, before its pipes and redirections. */
export function stepOf(invocation: Invocation, dir: string): Step {
  const meaning = meaningOf(invocation)
  const command = invocation.words.map((word) => word.text).join(' ')
  const short = command.replace(SHORT_SCRIPTS, (_, tester, runner) => runner ?? `${tester} test`)
  const text = [...invocation.lead, short].join(' ')
  // xargs appends operands that cannot be seen here.
  const isFed = invocation.lead.includes('xargs') && meaning.role === 'other'
  const step: Step = { text, dir, isFiltered: false, ...meaning }
  step.writes = isFed ? 'unknown' : resolveWrites(dir, meaning.writes)
  if (step.role === 'read') step.paths = step.paths.map((path) => resolvePath(dir, path))
  return step
}
