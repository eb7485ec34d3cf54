import { baseName } from '../../paths.ts'
import { flagName, indexed, isFlag, setOf } from './args.ts'

/** A shell word: `value` as the program gets it, `text` as it is typed. */
export type Word = { value: string; text: string }

export type Invocation = {
  /** The environment and launchers that are needed to run it again, such as `CI=1 uv run`. */
  lead: readonly string[]
  /** The program's bare name. */
  program: string
  /** The program as typed, then its arguments. */
  words: readonly Word[]
  /** The directories that flags moved it into, in order. */
  moves: readonly string[]
}

type Wrapper = { isKept: boolean; valued: ReadonlySet<string>; operands: number }
const dropped = (valued = '', operands = 0): Wrapper => ({ isKept: false, valued: setOf(valued), operands })
const kept = (valued = '', operands = 0): Wrapper => ({ isKept: true, valued: setOf(valued), operands })

const WRAPPERS = indexed([
  ['time, nohup, command, builtin, exec, caffeinate, stdbuf, setsid, unbuffer, rtk, rtk proxy', dropped()],
  ['nice, ionice', dropped('-n -c')],
  ['timeout, gtimeout', dropped('-k -s --signal --kill-after', 1)],
  ['env, cross-env', dropped('-u --unset')],
  ['sudo, doas', kept('-u -g')],
  ['xargs', kept('-n -I -P -L -d -s')],
  ['npx, bunx, pnpx, bun x, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx', kept('-p --package')],
  ['uv run, uvx, uv tool run', kept('--with --python -p --extra --group --package --from --env-file --project')],
  ['poetry run, pipenv run, pdm run, pipx run, rye run, conda run, micromamba run', kept('-n -p --name')],
  ['python -m, coverage run, bundle exec, composer exec, xcrun, xvfb-run, corepack, dotenv, fvm', kept('-e')],
  ['mise exec, mise x, asdf exec, devbox run', kept()],
  ['docker exec, docker compose exec, docker compose run', kept('-e -u -w --env --user --workdir', 1)],
  ['docker-compose exec, docker-compose run, direnv exec', kept('-e -u -w --env --user --workdir', 1)],
])

const DIR_FLAGS = indexed([
  ['git, make, go, env, mise, just, pnpm, poetry, ninja, cargo', setOf('-C --dir --directory --cd')],
  ['npm', setOf('--prefix -C')],
  ['yarn, bun', setOf('--cwd')],
  ['uv', setOf('--directory')],
  ['task, composer', setOf('-d --dir --working-dir')],
  ['gradle', setOf('-p --project-dir')],
  ['terraform, tofu', setOf('-chdir')],
])

const ALIASES = indexed([
  ['gradlew', 'gradle'],
  ['mvnw', 'mvn'],
  ['gmake', 'make'],
  ['bazelisk', 'bazel'],
  ['py.test', 'pytest'],
  ['podman', 'docker'],
  ['gsed', 'sed'],
  ['tofu', 'terraform'],
])
const ASSIGNMENT = /^[A-Za-z_]\w*=/
const COSMETIC = /^(?:NO_COLOR|FORCE_COLOR|CLICOLOR\w*|TERM|COLUMNS|(?:GIT_|GH_)?PAGER|PYTHONUNBUFFERED)=/
const MAX_WRAPPERS = 8

export const changesMeaning = (assignment: string) => !COSMETIC.test(assignment)

function programOf(path: string): string {
  const name = baseName(path).replace(/(?<=.)@.*|\.(?:exe|cmd|bat)$|(?<=^python|^pip)[\d.]+$/, '')
  return ALIASES.get(name) ?? name
}

function withoutDirFlags(program: string, words: readonly Word[], moves: string[]): readonly Word[] {
  const flags = DIR_FLAGS.get(program)
  if (!flags) return words
  const rest = [...words]
  for (let at = 1, word = rest[at]; word && word.value !== '--'; word = rest[at]) {
    const name = flagName(word.value)
    const isOwnFlag = isFlag(name) || rest[at - 1]?.value === '-c'
    // After its subcommand, git's -C means something else; after a launched program, the flags are that program's.
    if (!isOwnFlag && (program === 'git' || program === 'env' || name === 'exec')) break
    if (name === '--no-pager') rest.splice(at, 1)
    else if (!flags.has(name)) at++
    else if (name === word.value) moves.push(rest.splice(at, 2)[1]?.value ?? '.')
    else moves.push(rest.splice(at, 1)[0]?.value.slice(name.length + 1) ?? '.')
  }
  return rest
}

/** The wrapper that `words` open with, and where the command that it launches begins. */
function wrapperOf(program: string, words: readonly Word[]): { isKept: boolean; end: number } | undefined {
  const two = `${program} ${words[1]?.value}`
  if (two === 'command -v') return undefined
  const found = [WRAPPERS.get(program), WRAPPERS.get(two), WRAPPERS.get(`${two} ${words[2]?.value}`)]
  let end = found.findLastIndex(Boolean) + 1
  const wrapper = found[end - 1]
  if (!wrapper) return undefined
  if (program === 'mise') end = Math.max(end, words.map((word) => word.value).indexOf('--'))
  for (let word = words[end]; word && isFlag(word.value); word = words[end])
    end += wrapper.valued.has(word.value) ? 2 : 1
  end += wrapper.operands
  return end < words.length ? { isKept: wrapper.isKept, end } : undefined
}

/** The command that is left once assignments, wrappers and directory flags are peeled off. */
export function unwrap(typed: readonly Word[]): Invocation {
  const lead: string[] = []
  const moves: string[] = []
  let words = typed
  for (let depth = 0; ; depth++) {
    const start = words.findIndex((word) => !ASSIGNMENT.test(word.value))
    for (const word of words.slice(0, Math.max(start, 0))) if (changesMeaning(word.text)) lead.push(word.text)
    const program = programOf(words[start]?.value ?? '')
    words = withoutDirFlags(program, start > 0 ? words.slice(start) : words, moves)
    const wrapper = depth < MAX_WRAPPERS ? wrapperOf(program, words) : undefined
    if (!wrapper) return { lead, program, words, moves }
    if (wrapper.isKept) for (const word of words.slice(0, wrapper.end)) lead.push(word.text)
    words = words.slice(wrapper.end)
  }
}
