import { type Bash, parseBash } from '../../../libs.ts'
import { resolvePath } from '../../paths.ts'
import { operandsOf, setOf } from './args.ts'
import { joinWrites, redirected, stepOf, withoutHeredoc, wordOf } from './command.ts'
import { HARMLESS, type Step, UNKNOWN, WAIT } from './step.ts'
import { changesMeaning, unwrap, type Word } from './unwrap.ts'

const MAX_COMMAND_CHARS = 30_000
const MAX_UNREAD_CHARS = 200
const MAX_STEPS = 100
const MAX_DEPTH = 3
const MAX_DIR_CHARS = 1000
/** The parser scans the rest of the line again for each substitution and heredoc that it opens. */
const MAX_OPENERS = 24
const OPENER = /\$\(|[<>]\(|<</
const SILENT = setOf(`echo printf true false : set unset shopt test [ exit return break continue read local declare
  trap shift clear disown alias ulimit umask yes`)
const SHELLS = setOf('bash sh zsh dash')
const SUBSTITUTES = /\$\(|`|[<>]\(/
const ENVIRONMENT_FILE = /(?:^|\/)(?:activate|env|nvm\.sh|\.env[\w.]*|\.\w+rc|\.\w*profile)$/

/** What a shell carries from one command to the next. A subshell works on a copy. */
type Shell = {
  source: string
  depth: number
  dir: string
  previous: string
  stack: readonly string[]
  exported: readonly Word[]
}

const unread = (text: string, dir: string): Step => ({
  ...UNKNOWN,
  text: withoutHeredoc(text.slice(0, MAX_UNREAD_CHARS)),
  dir,
  isFiltered: false,
})
const onlyLooks = (step: Step) => (step.role === 'look' || step.role === 'read') && step.writes.length === 0

/**
 * The commands of one shell line in order, begun in `cwd`. A line that does not parse, or is past the bounds
 * above, is one `other` step that may have written anything.
 */
export function stepsOf(command: string, cwd: string): readonly Step[] {
  const isTooBig = command.length > MAX_COMMAND_CHARS || command.split(OPENER, MAX_OPENERS + 1).length > MAX_OPENERS
  if (isTooBig) return [unread(command, cwd)]
  const steps = run(command, { source: '', depth: 0, dir: cwd, previous: cwd, stack: [], exported: [] })
  return steps.length > MAX_STEPS ? [unread(command, cwd)] : steps
}

function run(text: string, parent: Shell): Step[] {
  const source = text.replaceAll('\r\n', '\n')
  return script(parseBash(source), { ...parent, source })
}

function script(parsed: Bash.ParsedScript | undefined, parent: Shell): Step[] {
  if (!parsed || parsed.errors?.length || parent.depth > MAX_DEPTH) return [unread(parent.source, parent.dir)]
  return walkAll(parsed.commands, { ...parent, source: parsed.source ?? parent.source, depth: parent.depth + 1 })
}

function walkAll(nodes: readonly (Bash.SyntaxNode | undefined)[], shell: Shell): Step[] {
  const steps: Step[] = []
  for (const node of nodes) if (node && steps.length <= MAX_STEPS) steps.push(...walk(node, shell))
  return steps
}

function walk(node: Bash.SyntaxNode, shell: Shell): Step[] {
  switch (node.type) {
    case 'Command':
      return simple(node, shell)
    case 'Statement':
      return walk(node.command, node.background ? { ...shell } : shell)
    case 'AndOr':
    case 'CompoundList':
      return walkAll(node.commands, shell)
    case 'Pipeline':
      return node.commands.length > 1 ? pipeline(node, shell) : walkAll(node.commands, shell)
    case 'Subshell':
      return walk(node.body, { ...shell })
    case 'BraceGroup':
    case 'CaseItem':
      return walk(node.body, shell)
    case 'If':
      return walkAll([node.clause, node.then, ...node.elif, node.else], shell)
    case 'Elif':
      return walkAll([node.clause, node.then], shell)
    case 'Case':
      return walkAll(node.items, shell)
    case 'While':
      return loop(node, [node.clause, node.body], shell)
    case 'For':
    case 'ArithmeticFor':
      return loop(node, [node.body], shell)
    case 'Redirected':
      return redirect(walk(node.command, shell), node.redirects, '', shell.dir)
    case 'Word':
      return SUBSTITUTES.test(node.text) ? walkAll(node.parts ?? [], shell) : []
    case 'Assignment':
      return walk(node.value, shell)
    case 'DoubleQuoted':
      return walkAll(node.parts, shell)
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      return script(node.script, shell).flatMap((step) => (onlyLooks(step) ? [] : { ...step, isFiltered: true }))
    case 'Select':
    case 'Coproc':
      return [unread(shell.source.slice(node.pos, node.end), shell.dir)]
    default:
      return []
  }
}

function loop(node: Bash.CompoundCommand, parts: readonly Bash.CompoundList[], shell: Shell): Step[] {
  const { dir } = shell
  const steps = walkAll(parts, shell)
  if (!steps.some((step) => step.role === 'sleep' || step.role === 'wait')) return steps
  const writes = steps.map((step) => step.writes).reduce(joinWrites)
  return [{ ...WAIT, text: withoutHeredoc(shell.source.slice(node.pos, node.end)), dir, isFiltered: false, writes }]
}

/** The leading command speaks for the pipeline, unless it only feeds one that checks, commits or publishes. */
function pipeline(node: Bash.Pipeline, shell: Shell): Step[] {
  let steps: Step[] = []
  for (const command of node.commands) {
    const stage = walk(command, { ...shell })
    const acts = stage.some(({ role }) => role === 'check' || role === 'commit' || role === 'publish')
    const last = steps.at(-1)
    if (!last || (acts && steps.every(onlyLooks))) steps = stage
    else {
      const passesAll =
        stage.length === 1 && stage.every((step) => !step.isFiltered && /^(?:tee |cat$)/.test(step.text))
      for (const step of steps) step.isFiltered ||= !passesAll
      for (const step of stage) last.writes = joinWrites(last.writes, step.writes)
    }
  }
  return steps
}

function redirect(steps: Step[], redirects: readonly Bash.Redirection[], text: string, dir: string): Step[] {
  if (redirects.length === 0) return steps
  const { writes, isFiltered } = redirected(redirects, dir)
  const last = steps.at(-1)
  if (!last || (last.role === 'look' && last.text === 'cat')) {
    return writes.length > 0 ? [{ ...HARMLESS, text: text || 'echo', dir, isFiltered, writes }] : steps
  }
  last.writes = joinWrites(last.writes, writes)
  for (const step of steps) step.isFiltered ||= isFiltered
  return steps
}

function simple(node: Bash.Command, shell: Shell): Step[] {
  const assignments = node.prefix.filter((each) => each.type === 'Assignment')
  const typed = node.name ? [...assignments, node.name, ...node.args] : assignments
  const substituted = walkAll(typed, shell)
  const { dir } = shell
  const words = typed.map(wordOf)
  const steps = node.name ? invoke(words, shell) : []
  const text = node.redirects.length > 0 ? words.map((word) => word.text).join(' ') : ''
  return [...substituted, ...redirect(steps, node.redirects, text, dir)]
}

function invoke(typed: readonly Word[], shell: Shell): Step[] {
  const invocation = unwrap([...shell.exported, ...typed])
  const { program, words, moves } = invocation
  const args = words.slice(1).map((word) => word.value)
  if (SILENT.has(program) || follow(program, args, shell)) return []
  if (program === 'export') {
    const set = words.slice(1).filter((word) => word.value.includes('=') && changesMeaning(word.text))
    shell.exported = [...shell.exported, ...set].slice(-MAX_STEPS)
    return []
  }
  if ((program === 'source' || program === '.') && ENVIRONMENT_FILE.test(args[0] ?? '')) return []
  const dir = moves.reduce(resolvePath, shell.dir)
  const inline = SHELLS.has(program) ? args.find((_, at) => /^-[a-z]{0,4}c$/.test(args[at - 1] ?? '')) : undefined
  return inline === undefined ? [stepOf(invocation, dir)] : run(inline, { ...shell, dir })
}

/** Moves the shell if this is a `cd`, `pushd` or `popd`, and says whether it was. */
function follow(program: string, args: readonly string[], shell: Shell): boolean {
  if (program !== 'cd' && program !== 'pushd' && program !== 'popd') return false
  const { dir, previous, stack } = shell
  const [target = '~'] = operandsOf(args)
  if (program === 'popd') shell.dir = stack.at(-1) ?? dir
  else shell.dir = target === '-' ? previous : resolvePath(dir, target.replace(/^\$HOME\b/, '~'))
  if (program !== 'cd') shell.stack = program === 'popd' ? stack.slice(0, -1) : [...stack, dir].slice(-MAX_STEPS)
  shell.dir = shell.dir.slice(0, MAX_DIR_CHARS)
  shell.previous = dir
  return true
}
