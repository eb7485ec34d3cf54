import { counted } from '../../amounts.ts'
import { pathKey } from '../../paths.ts'
import { code } from '../../text.ts'
import { type Git, type Paths, uncommitted } from '../git.ts'
import type { Now, Place, SessionRecord } from '../record.ts'
import { type Entry, entry, RANK, type Section } from './assemble.ts'

const MAX_PATH_CHARS = 200
/** What longhaul itself writes after looking at git, or the new folder that git shows in its place. */
const OWN_FILE = /(?:^|\/)\.claude\/(?:$|hygiene\.md$|session-summary\.md$|summaries\/)/

/** The first `max` names as data, and how many more there are. */
export function named({ paths, more }: Paths, max: number): string {
  const rest = more + Math.max(0, paths.length - max)
  const shown = paths
    .slice(0, max)
    .map((path) => code(path, MAX_PATH_CHARS))
    .join(', ')
  return rest > 0 ? `${shown} and ${rest} more` : shown
}

const branchOf = ({ branch }: Git) => (branch === undefined ? 'a detached HEAD' : `branch ${code(branch, 80)}`)

const headOf = ({ head }: Git) => (head === undefined ? 'no commit' : code(head.slice(0, 7)))

function placeDrift(then: Place, now: Place): readonly string[] {
  const isSameProject = then.project === now.project
  if (pathKey(then.worktree) === pathKey(now.worktree)) return []
  const [here, there] = [code(now.worktree, MAX_PATH_CHARS), code(then.worktree, MAX_PATH_CHARS)]
  return [
    `Wrong checkout: the work was in ${there}, and this is ${isSameProject ? '' : 'another project, '}${here}. That folder may be gone, and its edits may not be here. Tell the user before you change anything.`,
  ]
}

function headDrift(then: Git, now: Git): readonly string[] {
  if (then.head === now.head) return []
  const ahead = now.commits.findIndex(({ hash }) => then.head?.startsWith(hash))
  const subjects = named({ paths: now.commits.slice(0, ahead).map(({ subject }) => subject), more: 0 }, 3)
  return [
    `HEAD moved from ${headOf(then)} to ${headOf(now)}${ahead > 0 ? `, by ${counted(ahead, 'commit')}: ${subjects}` : ''}.`,
  ]
}

function fileDrift(then: Paths, now: Paths): readonly string[] {
  if (then.more + now.more > 0) {
    const [before, after] = [then.paths.length + then.more, now.paths.length + now.more]
    return before === after ? [] : [`Uncommitted changes went from ${before} to ${after} files.`]
  }
  const only = (label: string, these: Paths, those: Paths) => {
    const paths = these.paths.filter((path) => !those.paths.includes(path) && !OWN_FILE.test(path))
    return paths.length > 0 ? [`${label}: ${named({ paths, more: 0 }, 6)}.`] : []
  }
  return [...only('No longer uncommitted', then, now), ...only('Newly changed', now, then)]
}

function gitDrift(then: Git | undefined, { git, place }: Now): readonly string[] {
  if (!then) return []
  if (!git) return place ? [`The work was on ${branchOf(then)}, and git shows no checkout here.`] : []
  const moved = then.branch === git.branch ? [] : [`The work was on ${branchOf(then)}; this is ${branchOf(git)}.`]
  return [...moved, ...headDrift(then, git), ...fileDrift(uncommitted(then), uncommitted(git))]
}

export function driftSection({ place, git }: SessionRecord, now: Now): Section {
  const lines = [...(now.place ? placeDrift(place, now.place) : []), ...gitDrift(git, now)]
  const entries = lines.map((line, at) => entry([at < 2 ? RANK.vital - 1 : RANK.vital + 0.5, `- ${line}`]))
  return { title: '## Changed since this was saved', entries, noun: 'changes in git' }
}

export const commitEntries = (git: Git | undefined, rank: number): readonly Entry[] =>
  (git?.commits ?? []).map(({ hash, subject }, at) =>
    entry([rank + at / 10, `- ${code(`${hash.slice(0, 7)} ${subject}`)}`]),
  )

/** Where the work is, and what is uncommitted there. */
export function treeEntries({ place, git }: SessionRecord): readonly Entry[] {
  const tree = place.worktree === place.dir ? '' : `, in worktree ${code(place.worktree, MAX_PATH_CHARS)}`
  const where = `Directory ${code(place.dir, MAX_PATH_CHARS)}${tree}${git ? `, on ${branchOf(git)} at ${headOf(git)}` : ''}.`
  const states = git ? Object.entries({ Staged: git.staged, Modified: git.modified, Untracked: git.untracked }) : []
  const lists = states
    .filter(([, { paths }]) => paths.length > 0)
    .map(([label, paths]) =>
      entry([RANK.useful, `${label}: ${named(paths, 8)}`], [RANK.extra + 0.3, `${label}: ${named(paths, 40)}`]),
    )
  return [entry([RANK.vital + 0.6, where]), ...lists]
}

export const checkoutSection = (record: SessionRecord): Section => ({
  title: '## Checkout',
  entries: [...treeEntries(record), ...commitEntries(record.git, RANK.useful + 0.7)],
})
