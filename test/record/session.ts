import { EMPTY_LEDGER, reduceLedger } from '../../hooks/core/ledger/ledger.ts'
import { NO_FACTS } from '../../hooks/core/record/facts.ts'
import { type Git, pathsOf } from '../../hooks/core/record/git.ts'
import { NOTHING_SAVED, type SessionRecord } from '../../hooks/core/record/record.ts'
import { reduceFacts } from '../../hooks/core/record/reduce.ts'
import { handoffOf } from '../../hooks/core/record/render/context.ts'
import { type Beat, call, eventsOf, ROOT, START_MS } from '../scene.ts'

export const NOW = { atMs: START_MS }
export const PLACE = { project: 'example.com/shop', worktree: ROOT, dir: ROOT }

/** A session that starts from `facts` with an empty ledger, as one does after a handover. */
export function factsAfter(facts = NO_FACTS, ...beats: Beat[]) {
  let [ledger, next] = [EMPTY_LEDGER, facts]
  for (const event of eventsOf(...beats)) {
    const before = ledger
    ledger = reduceLedger(before, event)
    next = reduceFacts(next, event, before, ledger)
  }
  return next
}

export const factsOf = (...beats: Beat[]) => factsAfter(NO_FACTS, ...beats)

export const recordOf = (facts = NO_FACTS, rest: Partial<SessionRecord> = {}): SessionRecord => ({
  format: 1,
  id: 'first',
  isNamed: false,
  savedAtMs: START_MS,
  sessions: [],
  place: PLACE,
  facts,
  saved: NOTHING_SAVED,
  cards: [],
  ...rest,
})

export const handoff = (...beats: Beat[]) => handoffOf(recordOf(factsOf(...beats)), NOW)

/** The text under the heading that starts with `title`. */
export const under = (text: string, title: string) => text.split(/^## /m).find((part) => part.startsWith(title)) ?? ''

export const gitOf = (modified: string[] = [], rest: Partial<Git> = {}): Git => ({
  branch: 'main',
  head: 'a'.repeat(40),
  staged: pathsOf([]),
  modified: pathsOf(modified),
  untracked: pathsOf([]),
  commits: [{ hash: 'a'.repeat(7), subject: 'Add the cart' }],
  ...rest,
})

export const todos = (...items: (readonly [string, string])[]) =>
  call('TodoWrite', { todos: items.map(([content, status]) => ({ content, status })) })

export const rejection = (words: string) =>
  `The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n${words}`
