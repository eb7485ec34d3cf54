import { z } from '../../libs.ts'
import { FORMS } from './draft.ts'
import { WRAPPERS } from './edits/permissions.ts'
import type { Lesson, Verdict } from './lesson.ts'
import { type Pattern, patternsOf } from './patterns.ts'

const ABOUT = { subject: z.string(), text: z.string(), atMs: z.number() }

/** `path` is from `root`. `added` and `addedFolders` are what longhaul made around the rule, for Undo to remove. */
const Written = z.object({
  ...ABOUT,
  kind: z.literal('written'),
  draft: z.object({ form: z.enum(FORMS), text: z.string() }),
  root: z.string(),
  path: z.string(),
  added: z.array(z.enum(WRAPPERS)),
  addedFolders: z.array(z.string()),
  /** The command that the rule asks for, when it is against a stumble. */
  right: z.optional(z.string()),
})

/** What the user chose for a rule, as it outlives the session. */
export const Ruling = z.discriminatedUnion('kind', [Written, z.object({ ...ABOUT, kind: z.literal('skipped') })])

export type Ruling = z.infer<typeof Ruling>
export type Written = z.infer<typeof Written>

/** A written rule, and in how many later sessions it held or was broken. */
export type Standing = Written & { isInFile: boolean; held: number; broken: number }

/** What earlier sessions left about this project. Rulings are oldest first. */
export type Learned = { patterns: readonly Pattern[]; written: readonly Standing[]; skipped: readonly Ruling[] }

export const NOTHING_LEARNED: Learned = { patterns: [], written: [], skipped: [] }

/** The written rules that Claude reads in every session. */
export const inForce = ({ written }: Learned) =>
  written.filter(({ isInFile, draft }) => isInFile && draft.form !== 'permission')

/** `isInFile` says whether a written rule is still where it was put. */
export function learnedFrom(
  lessons: readonly Lesson[],
  rulings: readonly Ruling[],
  isInFile: (rule: Written) => boolean,
): Learned {
  // The conversations on either side of a handover share their start, and count as one session.
  const sessions = ({ subject, atMs }: Written, outcome: Verdict['outcome']) => {
    const isIt = (each: Verdict) => each.subject === subject && each.writtenAtMs === atMs && each.outcome === outcome
    return new Set(lessons.filter(({ verdicts }) => verdicts.some(isIt)).map(({ startMs }) => startMs))
  }
  const inOrder = rulings.toSorted((a, b) => a.atMs - b.atMs)
  const written = inOrder
    .filter((ruling) => ruling.kind === 'written')
    .map((rule) => {
      const broken = sessions(rule, 'broken')
      const held = [...sessions(rule, 'held')].filter((startMs) => !broken.has(startMs))
      return { ...rule, isInFile: isInFile(rule), held: held.length, broken: broken.size }
    })
  return { patterns: patternsOf(lessons), written, skipped: inOrder.filter(({ kind }) => kind === 'skipped') }
}
