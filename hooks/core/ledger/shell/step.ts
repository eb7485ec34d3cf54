export type CheckKind = 'test' | 'lint' | 'typecheck' | 'build'

/** What one command of a shell line is for. */
export type Role =
  /** `narrower` is this runner's way to run a part, such as `go test ./<package>`. */
  | { role: 'check'; check: CheckKind; isWhole: boolean; narrower?: string }
  /** `declared` installs what the manifest lists, `added` changes that list, `project` installs the code under work. */
  | { role: 'install'; of: 'declared' | 'added' | 'project' }
  /** Prints files: `cat` whole, `head`, `tail` and `sed -n` a part. */
  | { role: 'read'; paths: readonly string[]; isWhole: boolean }
  /** Looks without changing anything: a search, a listing, a diff. */
  | { role: 'look' }
  /** Asks how something that runs elsewhere is doing: a CI run, a process, a server. */
  | { role: 'status' }
  | { role: 'sleep'; ms: number }
  /** Blocks until something is done: `gh run watch`, `wait`, a loop around a sleep. */
  | { role: 'wait' }
  /** A dev server or a watcher, which never ends by itself. */
  | { role: 'serve' }
  | { role: 'commit' }
  /** Acts outside the checkout: a push, a posted comment, a new issue, a deploy. */
  | { role: 'publish' }
  | { role: 'other' }

/** The leading command of one pipeline, with its `cd`, wrappers and redirections resolved. */
export type Step = Role & {
  /** Environment, program and arguments as they would be typed again, without pipes or redirections. */
  text: string
  /** The absolute directory that it ran in. */
  dir: string
  /** Its output went through a filter or into a file, so the result shows only a part. */
  isFiltered: boolean
  /** The absolute paths that it wrote, or `unknown` when it may have changed anything in the tree. */
  writes: readonly string[] | 'unknown'
}

/** What a command is for and what it writes, with paths still as typed. A `declared` install counts as no write. */
export type Meaning = Role & Pick<Step, 'writes'>

export const LOOK: Meaning = { role: 'look', writes: [] }
export const STATUS: Meaning = { role: 'status', writes: [] }
export const WAIT: Meaning = { role: 'wait', writes: [] }
export const SERVE: Meaning = { role: 'serve', writes: [] }
export const PUBLISH: Meaning = { role: 'publish', writes: [] }
export const HARMLESS: Meaning = { role: 'other', writes: [] }
export const UNKNOWN: Meaning = { role: 'other', writes: 'unknown' }
