import { baseName } from '../../paths.ts'
import { isFlag, setOf } from './args.ts'
import { PROGRAMS } from './programs.ts'
import { LOOK, type Meaning, UNKNOWN } from './step.ts'
import type { Invocation } from './unwrap.ts'

const MAX_SUBCOMMANDS = 2
const ABOUT = setOf('--help --version')
/** Flags that take a value and may stand before a subcommand. */
const GLOBALS = setOf(`-c -f -n -p -F -R -w --filter --workspace --repo --namespace --context --git-dir --file --profile
  -scheme -destination -workspace -project -configuration -sdk`)
const INTERPRETERS = setOf('python php ruby')
const PACKAGE_MANAGERS = setOf('pnpm yarn bun')
/** What a package manager would run as a script of that name, and not as the program. */
const SCRIPT_NAMES = setOf('watch open env type find sort')

/** The longest row of the table that the command opens with. */
function lookUp(program: string, args: readonly string[], lead: string): Meaning | undefined {
  const isToolchain = (arg: string) => program === 'cargo' && arg.startsWith('+')
  let phrase = program
  let match = { row: PROGRAMS.get(program), phrase, used: 0 }
  const positions: number[] = []
  for (let at = 0; at < args.length && positions.length < MAX_SUBCOMMANDS; at++) {
    const arg = args[at] ?? ''
    const row = PROGRAMS.get(`${phrase} ${arg}`)
    if (!row && (isFlag(arg) || isToolchain(arg))) {
      if (GLOBALS.has(arg)) at++
      continue
    }
    phrase = `${phrase} ${arg}`
    positions.push(at)
    if (row) match = { row, phrase, used: positions.length }
  }
  if (typeof match.row !== 'function') return match.row
  const used = positions.slice(0, match.used)
  const rest = args.filter((arg, at) => !used.includes(at) && !(at === 0 && isToolchain(arg)))
  return match.row(rest, lead + match.phrase.slice(program.length))
}

/** What one unwrapped command is for; anything that the table lacks may have changed the tree. */
export function meaningOf({ lead, program, words }: Invocation): Meaning {
  const args = words.slice(1).map((word) => word.value)
  const [first = ''] = args
  const typed = [...lead, words[0]?.text].join(' ')
  if (program !== 'grep' && program !== 'rg' && ABOUT.has(args.at(-1) ?? '')) return LOOK
  if (args.length === 1 && first === 'version' && !PACKAGE_MANAGERS.has(program)) return LOOK
  if (program === 'yarn' && args.length === 0) return lookUp(program, ['install'], typed) ?? UNKNOWN
  if (program === 'yarn' && first === 'workspace') return lookUp(program, ['-w', ...args.slice(1)], typed) ?? UNKNOWN
  const launches =
    INTERPRETERS.has(program) ||
    (PACKAGE_MANAGERS.has(program) && !SCRIPT_NAMES.has(first) && !PROGRAMS.has(`${program} ${first}`))
  const launched = launches ? lookUp(baseName(first), args.slice(1), `${typed} ${first}`) : undefined
  return launched ?? lookUp(program, args, typed) ?? UNKNOWN
}
