import { counted, HOUR_MS, inPercent, inTime } from '../amounts.ts'
import { isOpen } from '../habits/card.ts'
import { isInside, relativePath, resolvePath } from '../paths.ts'
import { editedSince, unverified } from './files.ts'
import { type Paths, uncommitted } from './git.ts'
import type { Now, SessionRecord } from './record.ts'

export type Issue = { points: number; text: string; tip: string }
export type Health = { score: number; grade: 'A' | 'B' | 'C' | 'D' | 'F'; issues: readonly Issue[] }

const GRADES = [
  [90, 'A'],
  [75, 'B'],
  [60, 'C'],
  [40, 'D'],
] as const

/** The points of the first step that `value` is past. */
const past = (value: number, ...steps: readonly (readonly [limit: number, points: number])[]) =>
  steps.find(([limit]) => value > limit)?.[1] ?? 0

function inFlight({ git, facts, place }: SessionRecord): Paths {
  if (git) return uncommitted(git)
  const root = resolvePath('', place.worktree)
  const edited = editedSince(facts, 0).filter(({ path }) => isInside(root, path))
  return { paths: edited.map(({ path }) => relativePath(root, path)), more: facts.dropped.files }
}

/** How good a start the record would give, out of 100. Notes stand in for a saved status and decisions. */
export function healthOf(record: SessionRecord, now: Pick<Now, 'atMs'>): Health {
  const { saved, notes, contextShare = 0 } = record
  const ageMs = now.atMs - record.savedAtMs
  const { paths, more } = inFlight(record)
  const folders = new Set(paths.flatMap((path) => (path.includes('/') ? path.split('/', 1) : []))).size
  const [files, unchecked, habits] = [
    paths.length + more,
    unverified(record.facts).length,
    record.cards.filter(isOpen).length,
  ]
  const issues = [
    {
      points: past(ageMs, [24 * HOUR_MS, 20], [8 * HOUR_MS, 10]),
      text: `Saved ${inTime(ageMs)} ago`,
      tip: 'Check that it still holds, then save again',
    },
    {
      points: past(files, [15, 15], [8, 5]),
      text: `${files} files in flight`,
      tip: 'Commit the work that is finished',
    },
    {
      points: past(folders, [4, 10]),
      text: `Changes span ${folders} top-level directories`,
      tip: 'Give each concern a session of its own',
    },
    {
      points: saved.decisions.length > 0 || notes?.decisions ? 0 : 5,
      text: 'No decisions recorded',
      tip: 'Add one with /saver save <task> -d "what and why"',
    },
    {
      points: saved.status || notes?.progress ? 0 : 5,
      text: 'No status recorded',
      tip: 'Add one with /saver save <task> -s "where you are"',
    },
    {
      points: past(contextShare, [0.8, 15], [0.6, 5]),
      text: `The context is ${inPercent(contextShare, 1)} full`,
      tip: 'Hand over at the next pause with /sweet-spot asap',
    },
    {
      points: past(unchecked, [0, 5]),
      text: `${counted(unchecked, 'file')} edited with no check since`,
      tip: 'Run the tests that cover the edits',
    },
    { points: past(habits, [2, 10], [0, 5]), text: counted(habits, 'open card'), tip: 'Fix or ignore each in /saver' },
  ].filter(({ points }) => points > 0)
  const score = issues.reduce((left, { points }) => left - points, 100)
  return { score, grade: GRADES.find(([least]) => score >= least)?.[1] ?? 'F', issues }
}
