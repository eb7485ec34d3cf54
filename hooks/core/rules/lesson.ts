import { z } from '../../libs.ts'
import type { Card } from '../habits/card.ts'

const Cost = z.object({ ms: z.number(), tokens: z.number(), usd: z.number() })

/** `callId` is the first call that showed it: a fork or a handover that inherits it does not count it again. */
const SEEN = { callId: z.string(), cost: Cost }

const Habit = z.object({
  ...SEEN,
  habit: z.string(),
  title: z.string(),
  fix: z.string(),
  sightings: z.number(),
  isIgnored: z.boolean(),
})

/** A command that does not exist here, and the one that then worked. Both are as Claude typed them. */
const Stumble = z.object({ ...SEEN, wrong: z.string(), right: z.optional(z.string()) })

/** How a rule that was in force from the start fared. One whose occasion never came has no verdict. */
const Verdict = z.object({ subject: z.string(), writtenAtMs: z.number(), outcome: z.enum(['held', 'broken']) })

/** What one session taught about its project. */
export const Lesson = z.object({
  startMs: z.number(),
  habits: z.array(Habit),
  stumbles: z.array(Stumble),
  verdicts: z.array(Verdict),
  /** The rules that it follows without a file, to be taken up after a reload or a resume. */
  tried: z.optional(z.array(z.object({ subject: z.string(), text: z.string() }))),
  session: z.optional(z.string()),
})

export type Lesson = z.infer<typeof Lesson>
export type Stumble = z.infer<typeof Stumble>
export type Verdict = z.infer<typeof Verdict>

const MAX_ENTRIES = 60

/** The user's wording of a fix outranks the suggested one. */
export const habitOf = ({ habit, title, fix, tally, decision }: Card): Lesson['habits'][number] => ({
  habit,
  title,
  fix: decision.kind === 'fixed' ? decision.text : fix,
  sightings: tally.sightings,
  isIgnored: decision.kind === 'ignored',
  callId: tally.evidence[0]?.id ?? title,
  cost: tally.cost,
})

export const isEmpty = ({ habits, stumbles, verdicts, tried = [] }: Lesson) =>
  habits.length + stumbles.length + verdicts.length + tried.length === 0

const union = <Entry>(entries: readonly Entry[], keyOf: (entry: Entry) => string) =>
  [...new Map(entries.map((entry) => [keyOf(entry), entry])).values()].slice(-MAX_ENTRIES)

/** `newer`, with what the same session showed before `/saver reset` or a reload. A broken rule stays broken. */
export const joined = (older: Lesson, newer: Lesson): Lesson => ({
  ...newer,
  habits: union([...older.habits, ...newer.habits], ({ habit }) => habit),
  verdicts: union(
    [...older.verdicts, ...newer.verdicts, ...older.verdicts.filter(({ outcome }) => outcome === 'broken')],
    ({ subject }) => subject,
  ),
})
