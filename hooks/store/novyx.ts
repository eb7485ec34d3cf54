import { NO_FACTS } from '../core/record/facts.ts'
import { type Git, MAX_COMMITS, pathsOf } from '../core/record/git.ts'
import { FORMAT, type Place, type SessionRecord } from '../core/record/record.ts'
import { excerpt, phrase } from '../core/text.ts'
import { z } from '../libs.ts'
import { commitOf } from './checkout.ts'
import type { Kind } from './stored.ts'

const MAX_ID_CHARS = 200
const MAX_TEXT_CHARS = 4_000
const MAX_DECISIONS = 100
const DATE_ALONE = /^\d{4}-\d\d-\d\d$/

/** With no zone, a date and a time are read as local, and a date alone would be read as UTC. */
const msOf = (timestamp: string) => Date.parse(DATE_ALONE.test(timestamp) ? `${timestamp}T00:00` : timestamp)

const text = z.nullish(z.string())
const texts = z.nullish(z.array(z.string()))

const NovyxSession = z.object({
  session_id: text,
  task: text,
  timestamp: text.check(z.refine((timestamp) => !timestamp || msOf(timestamp) >= 0)),
  working_directory: text,
  decisions: texts,
  status: text,
  git: z.nullish(
    z.object({
      repo_root: text,
      branch: text,
      staged_files: texts,
      modified_files: texts,
      untracked_files: texts,
      recent_commits: texts,
    }),
  ),
})
export type NovyxSession = z.infer<typeof NovyxSession>

/** A session as novyx-hygiene saves it. */
export const NOVYX: Kind<NovyxSession> = { format: Number.POSITIVE_INFINITY, schema: NovyxSession }

function gitIn({ git }: NovyxSession): Git | undefined {
  if (!git?.branch && !git?.repo_root) return undefined
  return {
    branch: git.branch && git.branch !== 'HEAD' ? phrase(git.branch, MAX_ID_CHARS) : undefined,
    head: /^[\da-f]{7,}\b/.exec(git.recent_commits?.[0] ?? '')?.[0],
    staged: pathsOf(git.staged_files ?? []),
    modified: pathsOf(git.modified_files ?? []),
    untracked: pathsOf(git.untracked_files ?? []),
    commits: (git.recent_commits ?? []).slice(0, MAX_COMMITS).map(commitOf),
  }
}

/** Named, so that it is never pruned. The file's name and time stand in for a missing id and timestamp. */
export function recordOfNovyx(
  session: NovyxSession,
  place: Place,
  file: { name: string; changedAtMs: number },
): SessionRecord {
  const kept = (words?: string | null) => (words?.trim() ? excerpt(words.trim(), MAX_TEXT_CHARS) : undefined)
  return {
    format: FORMAT,
    id: phrase(session.session_id ?? '', MAX_ID_CHARS) || phrase(file.name.replace(/(?<=.)\.json$/i, ''), MAX_ID_CHARS),
    isNamed: true,
    savedAtMs: session.timestamp ? msOf(session.timestamp) : Math.round(file.changedAtMs),
    sessions: [],
    place,
    git: gitIn(session),
    facts: NO_FACTS,
    saved: {
      task: kept(session.task),
      status: kept(session.status),
      decisions: (session.decisions ?? []).flatMap((decision) => kept(decision) ?? []).slice(-MAX_DECISIONS),
      pins: [],
    },
    cards: [],
  }
}
