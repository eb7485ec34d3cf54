import { flagName, hasFlag, indexed, isFlag, operandsOf, setOf } from './args.ts'
import { check, installed, type Reader, SETTINGS } from './runners.ts'
import { type CheckKind, LOOK, type Meaning, PUBLISH, SERVE, UNKNOWN } from './step.ts'

/** What a word in a task's name says; of several, the earliest here wins. */
const WORDS: readonly (readonly [string, CheckKind | Meaning])[] = [
  ['watch, dev, serve, server, start, preview, storybook', SERVE],
  ['deploy, publish', PUBLISH],
  ['fix, write, update, generate, gen, codegen, clean, migrate, seed, apply, setup, init, create, reset', UNKNOWN],
  ['typecheck, tsc, types, type, mypy, pyright', 'typecheck'],
  ['lint, eslint, clippy, vet, rubocop, ruff, detekt, checkstyle, ktlint, knip', 'lint'],
  ['build, compile, assemble, package, bundle, all, jar', 'build'],
  ['test, tests, t, spec, e2e, coverage, vitest, jest, pytest, unit, verify, ci', 'test'],
  ['check, validate', 'lint'],
  ['install, deps, bootstrap', installed('declared')],
]
const RANKS = indexed(WORDS.map(([names], rank) => [names, rank] as const))
const WHOLE_WORDS = setOf(
  'run all ci unit full race coverage cov check format fmt prettier debug release fast quiet verbose',
)
const PACKAGE_FLAGS = setOf('--filter -F --workspace -w -pl --projects --scope')
const PARTS = '--filter -F --workspace -pl --projects --scope --affected --tests -Dtest -Dit.test -t -k -run -g --grep'
const PART_VARIABLE = /^(?:TESTS?|SPEC|PKGS?|PACKAGE|FILES?|FILTER|RUN|T|\w*ARGS)=./
const VALUED = new Set([...SETTINGS, ...PACKAGE_FLAGS, '--tests', '-x', '-P'])
const DRY = setOf('--dry-run --list --list-all --tasks')

const wordsOf = (name: string) => name.split(/[^a-zA-Z0-9]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase())

function kindOf(name: string): CheckKind | Meaning {
  const words = wordsOf(name)
  const rank = words.reduce((best, word) => Math.min(best, RANKS.get(word) ?? best), WORDS.length)
  const kind = WORDS[rank]?.[1] ?? UNKNOWN
  if (kind === SERVE && words[0] !== 'watch' && words.at(-1) !== 'watch' && RANKS.get(words[0] ?? '') !== 0) {
    return kindOf(words.filter((word) => RANKS.get(word) !== 0).join(':'))
  }
  return typeof kind === 'string' && /format|fmt|prettier/i.test(name) && !/check/i.test(name) ? UNKNOWN : kind
}

/** `test:auth` and `:app:test` name a part; `test:ci` does not. */
const namesPart = (name: string, kind: CheckKind) =>
  wordsOf(name).some((word) => word !== '' && !WHOLE_WORDS.has(word) && WORDS[RANKS.get(word) ?? -1]?.[1] !== kind)

/**
 * A runner of named tasks, each known by the words in its name. With `many`, every operand is a task;
 * with `one`, those after the first are the task's arguments. `bare` is what it runs when given none.
 */
export function tasks(count: 'one' | 'many', narrower = '', bare = ''): Reader {
  const readers = {
    test: check('test', narrower, PARTS, '-u'),
    lint: check('lint', '', PARTS),
    typecheck: check('typecheck', '', PARTS),
    build: check('build', '', PARTS),
  }
  return (args, typed) => {
    if (hasFlag(args, DRY)) return LOOK
    const operands = operandsOf(args, VALUED).filter((arg) => !arg.includes('='))
    const names = count === 'one' ? operands.slice(0, 1) : operands
    const name = names.find((each) => kindOf(each) === 'test') ?? names.at(-1) ?? bare
    const kind = kindOf(name)
    if (count === 'many' && name === 'install') return installed('project')
    if (typeof kind !== 'string') return kind
    const rest = args.filter((arg) => isFlag(arg) || !names.includes(arg))
    const meaning = readers[kind](rest, `${typed} ${name}`)
    if (meaning.role !== 'check') return meaning
    const isPart = namesPart(name, kind) || rest.some((arg) => PART_VARIABLE.test(arg) || flagName(arg) === '-w')
    const mayWrite = names.some((each) => each !== 'clean' && kindOf(each) === UNKNOWN)
    return { ...meaning, isWhole: meaning.isWhole && !isPart, writes: mayWrite ? 'unknown' : meaning.writes }
  }
}
