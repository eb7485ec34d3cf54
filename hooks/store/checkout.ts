import { type Git, MAX_COMMITS, pathsOf } from '../core/record/git.ts'
import { phrase } from '../core/text.ts'
import { askGit, type RunGit } from './run-git.ts'

const MAX_SUBJECT_CHARS = 200
const STATUS = ['status', '--porcelain=v2', '--branch', '--no-ahead-behind', '--no-renames', '-unormal', '-z']
const LOG = ['log', `-${MAX_COMMITS}`, '--no-show-signature', '--encoding=UTF-8', '--format=%h %s', '-z']
const CHANGED = /^1 (.)(.)(?: \S+){6} (.+)$/s
const IN_CONFLICT = /^u(?: \S+){9} (.+)$/s

/** From a line of `git log --oneline`. */
export function commitOf(line: string): Git['commits'][number] {
  const space = line.indexOf(' ')
  return { hash: line.slice(0, space), subject: phrase(line.slice(space + 1), MAX_SUBJECT_CHARS) }
}

/** The state of the checkout that `dir` is in; undefined with no repository or no git. A new folder is one entry. */
export async function gitOf(git: RunGit, dir: string): Promise<Git | undefined> {
  const [status, log = ''] = await Promise.all([askGit(git, dir, STATUS), askGit(git, dir, LOG)])
  if (status === undefined) return undefined
  const entries = status.split('\0')
  const after = (start: string) =>
    entries.flatMap((entry) => (entry.startsWith(start) ? [entry.slice(start.length)] : []))
  const changes = entries.flatMap((entry) => {
    const [, inIndex = '.', inTree = 'U', path = IN_CONFLICT.exec(entry)?.[1]] = CHANGED.exec(entry) ?? []
    return path === undefined ? [] : [{ inIndex, inTree, path }]
  })
  return {
    branch: after('# branch.head ').find((name) => name !== '(detached)'),
    head: after('# branch.oid ').find((hash) => hash !== '(initial)'),
    staged: pathsOf(changes.filter(({ inIndex }) => inIndex !== '.').map(({ path }) => path)),
    modified: pathsOf(changes.filter(({ inTree }) => inTree !== '.').map(({ path }) => path)),
    untracked: pathsOf(after('? ')),
    commits: log
      .split('\0')
      .filter((line) => line !== '')
      .map(commitOf),
  }
}
