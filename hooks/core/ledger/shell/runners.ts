import { flagName, hasFlag, operandsOf, setOf } from './args.ts'
import { type CheckKind, HARMLESS, type Meaning, SERVE, UNKNOWN } from './step.ts'

/** Reads a command's arguments; `typed` is the command up to them, such as `uv run pytest`. */
export type Reader = (args: readonly string[], typed: string) => Meaning

/** Flags whose next word is a setting, and so names no part of the suite. */
export const SETTINGS = setOf(`-c --config --configuration --reporter --timeout -timeout -tags --tags -count -o --output
  --format --output-format --out-format --tb --color --cov --cov-report --maxfail -n -j --jobs --features --target --profile
  -coverprofile -covermode -coverpkg -ldflags --ignore --exclude --ext --pool --environment --env --logger --verbosity
  --manifest-path --project -p -f --file -scheme -destination -workspace -project -sdk --test-dir --select --mode -W -D`)
const ROOTS = setOf('. ./ ./... ... //... //...:all src src/ test test/ tests tests/ spec spec/ ./src ./tests all run')
const SETTING = /^\d[\d.]*[a-z%]{0,2}$|^\w+=/
const WATCHES = setOf('--watch --watchAll --continuous --ui --looponfail')
const FIXES =
  setOf(`--fix --write --apply --apply-unsafe --fix-only --autocorrect --autocorrect-all --auto-correct -update
  --update --updateSnapshot --update-snapshots --snapshot-update --update-goldens --bless`)
const LISTS = setOf('--collect-only --co --markers --fixtures --listTests --list -list --dry-run --showConfig')
const DRY_FORMATS = setOf(`--check -check --check-only --diff --dry-run --verify-no-changes --check-formatted --test
  --list-different --lint --set-exit-if-changed`)

/** `narrower` follows the command as typed; `parts` are the flags that pick a part; `fixes` those that write. */
export function check(kind: CheckKind, narrower = '', parts = '', fixes = ''): Reader {
  const partFlags = setOf(parts)
  const fixFlags = new Set([...FIXES, ...setOf(fixes)])
  return (args, typed) => {
    if (hasFlag(args, WATCHES)) return SERVE
    if (hasFlag(args, LISTS)) return HARMLESS
    const isPart =
      args.some((arg) => partFlags.has(flagName(arg))) ||
      operandsOf(args, SETTINGS).some((arg) => !ROOTS.has(arg) && !SETTING.test(arg))
    const writes = hasFlag(args, fixFlags) ? 'unknown' : []
    const meaning: Meaning = { role: 'check', check: kind, isWhole: !isPart, writes }
    if (narrower) meaning.narrower = `${typed} ${narrower}`
    return meaning
  }
}

const lint = check('lint')

/** A formatter that rewrites files unless it is told only to check them. */
export const formats: Reader = (args, typed) => (hasFlag(args, DRY_FORMATS) ? lint(args, typed) : UNKNOWN)

/** A formatter that only reports unless it is told to write. */
export const formatsOnRequest: Reader = (args, typed) =>
  args.some((arg) => /^(?:-[a-z]?[wi]|--write|--in-place)$/.test(arg)) ? UNKNOWN : lint(args, typed)

export const installed = (of: 'declared' | 'added' | 'project'): Meaning => ({
  role: 'install',
  of,
  writes: of === 'declared' ? [] : 'unknown',
})

const INSTALL_SETTINGS = setOf(`-r --requirement -c --constraint --filter -F -w --workspace --python -p --extra --group
  --index-url -i --registry --omit --include --loglevel --reporter --with --without --jobs -j --root`)

/** An installer: of the manifest when it is given no package, of the code under work when it is given a path. */
export const installs: Reader = (args) => {
  const packages = operandsOf(args, INSTALL_SETTINGS)
  if (packages.length === 0) return installed('declared')
  return installed(packages.some((name) => /^[./]|\.(?:whl|tgz)$/.test(name)) ? 'project' : 'added')
}
