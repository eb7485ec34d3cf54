import { type Cost, total } from '../habits/cost.ts'
import { code } from '../text.ts'
import type { Lesson, Stumble } from './lesson.ts'

/** Something that recurs in a project. `text` is the rule against it. */
export type Pattern = { subject: string; title: string; text: string; sessions: number; cost: Cost } & (
  | { kind: 'habit'; sightings: number; isIgnored: boolean }
  | { kind: 'stumble'; wrong: string; right?: string }
)

/** A stumble with no known way around it takes longer to be worth a rule. */
const MIN_SESSIONS = { habit: 2, solvedStumble: 2, stumble: 3 }
const MAX_PATTERNS = 24

export const subjectOf = ({ wrong }: Pick<Stumble, 'wrong'>) => `command ${wrong}`

/** Entries by key, oldest first, and each call once. */
function grouped<Entry extends { callId: string; cost: Cost }>(
  entries: readonly Entry[],
  keyOf: (entry: Entry) => string,
) {
  const groups = new Map<string, Map<string, Entry>>()
  for (const entry of entries)
    groups.set(keyOf(entry), (groups.get(keyOf(entry)) ?? new Map<string, Entry>()).set(entry.callId, entry))
  return [...groups].map(([subject, group]) => {
    const seen = [...group.values()]
    return { seen, facts: { subject, sessions: seen.length, cost: total(...seen.map(({ cost }) => cost)) } }
  })
}

const habitsIn = (lessons: readonly Lesson[]) =>
  grouped(
    lessons.flatMap(({ habits }) => habits),
    ({ habit }) => habit,
  ).flatMap(({ seen, facts }): Pattern[] => {
    const latest = seen.at(-1)
    if (!latest || facts.sessions < MIN_SESSIONS.habit) return []
    const sightings = seen.reduce((sum, each) => sum + each.sightings, 0)
    return [{ ...facts, kind: 'habit', title: latest.title, text: latest.fix, sightings, isIgnored: latest.isIgnored }]
  })

const stumblesIn = (lessons: readonly Lesson[]) =>
  grouped(
    lessons.flatMap(({ stumbles }) => stumbles),
    subjectOf,
  ).flatMap(({ seen, facts }): Pattern[] => {
    const { wrong = '', right } = seen.findLast((each) => each.right) ?? seen.at(-1) ?? {}
    if (facts.sessions < (right ? MIN_SESSIONS.solvedStumble : MIN_SESSIONS.stumble)) return []
    const title = `Claude keeps trying ${code(wrong)}, which does not work here`
    const text = `${code(wrong)} does not work in this project. ${right ? `Use ${code(right)}.` : 'Do not try it.'}`
    return [{ ...facts, kind: 'stumble', title, text, wrong, right }]
  })

/** What recurs over a project's sessions, the costliest first. */
export function patternsOf(lessons: readonly Lesson[]): readonly Pattern[] {
  const inOrder = lessons.toSorted((a, b) => a.startMs - b.startMs)
  return [...habitsIn(inOrder), ...stumblesIn(inOrder)].sort((a, b) => b.cost.usd - a.cost.usd).slice(0, MAX_PATTERNS)
}

/** A habit whose latest card the user ignored is not. */
export const isWorthARule = (pattern: Pattern) => pattern.kind === 'stumble' || !pattern.isIgnored
