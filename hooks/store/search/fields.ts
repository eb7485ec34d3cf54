import { relativePath } from '../../core/paths.ts'
import type { SessionRecord } from '../../core/record/record.ts'
import { digest } from '../digest.ts'
import { termsOf } from './terms.ts'

/** A text of a record, and how much a word in it says of what the session was about. */
export type Field = { text: string; weight: number }

/** A record as the index holds it. `counts` are weighted, and `length` is their sum. */
export type Document = { copy: string; lineage: string; length: number; counts: ReadonlyMap<string, number> }

const MAX_TERMS = 2_000
/** Past this length a text is mostly paste or detail, and each of its words says less. */
const BRIEF_CHARS = 600
const OPENING_CHARS = 200

const weighted = (weight: number, texts: readonly (string | undefined)[]): Field[] =>
  texts.flatMap((text) => (text ? [{ text, weight: weight * Math.min(1, Math.sqrt(BRIEF_CHARS / text.length)) }] : []))

/** All that a record is found by, each text once. */
export function searchedIn({ id, isNamed, saved, notes, facts, git, place }: SessionRecord): readonly Field[] {
  const [first, ...later] = facts.messages.map(({ text }) => text)
  const paths = (isEdited: boolean) =>
    facts.files.flatMap(({ path, editedSeq }) =>
      (editedSeq !== undefined) === isEdited ? [relativePath(place.worktree, path)] : [],
    )
  const fields = [
    ...weighted(4, [saved.task, first, notes?.focus, isNamed ? id : undefined]),
    ...weighted(2, [...later, saved.status, ...saved.decisions, ...saved.pins, git?.branch]),
    ...weighted(2, [facts.said?.text, facts.plan?.text]),
    ...weighted(1, [notes?.progress, notes?.findings, notes?.decisions, notes?.next, notes?.questions, notes?.other]),
    ...weighted(
      1,
      [...facts.todos, ...facts.deeds].map(({ text }) => text),
    ),
    ...weighted(0.5, [...facts.messages.map(({ about }) => about), ...paths(true)]),
    ...weighted(
      0.5,
      facts.moves.map(({ kind, text }) => (kind === 'said' ? text : undefined)),
    ),
    ...weighted(0.25, [
      ...paths(false),
      ...facts.checks.flatMap(({ command, failing }) => [command, ...failing]),
      ...facts.failures.map(({ error }) => error),
      ...(git ? [...git.staged.paths, ...git.modified.paths, ...git.untracked.paths] : []),
      ...(git?.commits.map(({ hash, subject }) => `${hash} ${subject}`) ?? []),
    ]),
  ]
  const seen = new Set<string>()
  return fields.filter(({ text }) => !seen.has(text) && seen.add(text))
}

/** Equal for records of one piece of work, on any machine. A `/clear` keeps the first session, but not its message. */
function lineageOf({ id, sessions, facts }: SessionRecord): string {
  const [session, message] = [sessions[0]?.id.split('@')[0], facts.messages[0]?.text.slice(0, OPENING_CHARS)]
  return digest(session && message ? `${session}\n${message}` : id)
}

/** `copy` is the name of the file that `record` was read from. */
export function documentOf(copy: string, record: SessionRecord): Document {
  const counts = new Map<string, number>()
  let length = 0
  for (const { text, weight } of searchedIn(record)) {
    for (const term of termsOf(text)) {
      const count = counts.get(term)
      if (count !== undefined || counts.size < MAX_TERMS) counts.set(term, (count ?? 0) + weight)
      length += weight
    }
  }
  return { copy, lineage: lineageOf(record), length: Math.round(length), counts }
}
