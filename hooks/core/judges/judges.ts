import { appended } from '../bounded.ts'
import type { Emit } from '../effect.ts'
import type { Event } from '../event.ts'
import type { Judge } from '../habits/card.ts'
import type { Call } from '../ledger/call.ts'
import { MAIN } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Spend } from '../spend.ts'
import type { State } from '../state.ts'
import { type Account, afterFailure, afterSuccess, leftUsdOf, NEW_ACCOUNT } from './budget.ts'
import { withLandmarks } from './landmarks.ts'
import { checkReport, type Outcome } from './report.ts'
import { type Run, withDueRuns } from './schedule.ts'
import { looked, NEW_WATCH, noticed, type Trigger, ticked, type Watch } from './triggers.ts'
import type { Bought, Verdict } from './verdict.ts'

/** What the host holds for a conversation across reloads. `sessionUsd` is the session's cost at the time. */
export type Books = { account: Account; spend: Spend; sessionUsd: number }

export type Judges = {
  /** Only a `live` session is judged. A replay never gets there; it is `known` when longhaul kept its record. */
  phase: 'unknown' | 'known' | 'live'
  watch: Watch
  landmarks: readonly Call[]
  account: Account
  /** The worst case of a run that the budget did not allow. */
  neededUsd: Readonly<Partial<Record<Judge, number>>>
  /** Under way: at most one of each judge. */
  runs: readonly Run[]
  /** While the user waits to be told of a check: the outcomes so far. */
  awaited?: readonly Outcome[]
  outcomes: readonly Outcome[]
  bought: Bought
}

export type JudgeEvent =
  /** `books` is absent from a conversation that longhaul has not seen. */
  | { kind: 'books-read'; books?: Books }
  /** With `reply`, the caller makes the runs and tells the user. */
  | { kind: 'check-asked'; by: 'log' | 'reply' }
  /** `usd` is absent when the cost is not known. */
  | { kind: 'judged'; run: Run; verdict: Verdict; usd?: number }

export type JudgeEffect = { kind: 'judge' } & ({ job: 'run'; run: Run } | { job: 'read-books' | 'keep-books' })

export const NO_JUDGES: Judges = {
  phase: 'unknown',
  watch: NEW_WATCH,
  landmarks: [],
  account: NEW_ACCOUNT,
  neededUsd: {},
  runs: [],
  outcomes: [],
  bought: { time: '', context: '' },
}

const MAX_OUTCOMES = 8
/** A conversation with fewer calls is not under way yet. */
const MIN_ADOPTED_CALLS = 10

const bothDue = (judges: Judges, trigger: Trigger): Judges => ({
  ...judges,
  watch: { ...judges.watch, due: { 'habit judge': trigger, 'process judge': trigger } },
})

function started(judges: Judges, state: State, atMs: number, emit: Emit): Judges {
  const next = withDueRuns(judges, state, atMs)
  if (next.runs === judges.runs) return next
  emit({ kind: 'judge', job: 'keep-books' })
  for (const run of next.runs) emit({ kind: 'judge', job: 'run', run })
  return next
}

/** Where the books of a known conversation are lost, all that it had earned is taken as spent. */
function accountAfter({ phase, account }: Judges, books: Books | undefined, { ledger, settings }: State): Account {
  if (books) return { ...books.account, earlierUsd: Math.max(0, books.sessionUsd - ledger.totals.usd) }
  if (phase !== 'known' || settings.judges.kind !== 'on') return account
  return {
    ...account,
    opening: 'used',
    usd: leftUsdOf(account, ledger.totals.usd, settings.judges.settings.budgetPercent),
  }
}

/** What was replayed counts as looked at, unless longhaul has never seen it. */
function awakened(judges: Judges, books: Books | undefined, state: State, atMs: number, emit: Emit): Judges {
  const { ledger } = state
  const live: Judges = { ...judges, phase: 'live', account: accountAfter(judges, books, state) }
  if (ledger.totals.requests === 0) return live
  if (books || judges.phase === 'known')
    return { ...live, watch: looked(looked(judges.watch, 'habit judge', ledger), 'process judge', ledger) }
  if (ledger.totals.calls < MIN_ADOPTED_CALLS) return live
  // A headless run may be one command, which exits before any reply: there, the first request starts the check.
  const isHeadless = (state.handover.survey?.surface ?? 'none') === 'none'
  return isHeadless ? bothDue(live, 'adoption') : started(bothDue(live, 'adoption'), state, atMs, emit)
}

function afterRun(judges: Judges, event: Extract<Event, { kind: 'judged' }>, emit: Emit): Judges {
  const { run, verdict, usd = run.chargedUsd, atMs } = event
  const account = { ...judges.account, usd: Math.max(0, judges.account.usd + (run.chargedUsd && usd - run.chargedUsd)) }
  const runs = judges.runs.filter((other) => other !== run)
  const outcome = { judge: run.judge, trigger: run.trigger, verdict }
  const awaited = judges.awaited && [...judges.awaited, outcome]
  if (awaited && runs.length === 0) for (const text of checkReport(awaited)) emit({ kind: 'say', text })
  emit({ kind: 'judge', job: 'keep-books' })
  const { time, context } = verdict.kind === 'answered' ? verdict.bought : judges.bought
  return {
    ...judges,
    runs,
    account: verdict.kind === 'answered' ? afterSuccess(account) : afterFailure(account, atMs),
    awaited: runs.length > 0 ? awaited : undefined,
    outcomes: appended(judges.outcomes, [outcome], MAX_OUTCOMES),
    bought: { time: time || judges.bought.time, context: context || judges.bought.context },
  }
}

function afterCheck(judges: Judges, by: 'log' | 'reply', state: State, atMs: number, emit: Emit): Judges {
  if (state.settings.judges.kind !== 'on') return judges
  const due = judges.runs.length > 0 ? judges : bothDue(judges, 'check')
  if (by === 'reply') return withDueRuns(due, state, atMs)
  const next = started(due, state, atMs, emit)
  return next.runs.length > 0 ? { ...next, awaited: next.awaited ?? [] } : next
}

function afterEvent(judges: Judges, event: Event, before: State, ledger: Ledger, emit: Emit): Judges {
  switch (event.kind) {
    case 'call': {
      const watch = noticed(judges.watch, event, before)
      return watch === judges.watch ? judges : { ...judges, watch }
    }
    case 'prompt':
      return { ...judges, watch: noticed(ticked(judges.watch, before.ledger, event.atMs), event, before) }
    case 'request': {
      // Runs start with a request, and so never while the session is idle.
      const next = { ...judges, watch: ticked(judges.watch, before.ledger, event.atMs) }
      const mayStart = next.phase === 'live' && event.atMs >= next.account.notBeforeMs
      return mayStart ? started(next, { ...before, ledger }, event.atMs, emit) : next
    }
    case 'turn-ended':
      if (event.loop === MAIN && judges.phase === 'live') emit({ kind: 'judge', job: 'keep-books' })
      return judges
    case 'restored':
      if (judges.phase === 'live') emit({ kind: 'judge', job: 'keep-books' })
      return event.form === 'own' && judges.phase === 'unknown' ? { ...judges, phase: 'known' } : judges
    case 'surveyed':
      if (judges.phase !== 'live') emit({ kind: 'judge', job: 'read-books' })
      return judges
    case 'books-read':
      return judges.phase === 'live' ? judges : awakened(judges, event.books, before, event.atMs, emit)
    case 'check-asked':
      return afterCheck(judges, event.by, before, event.atMs, emit)
    case 'judged':
      return judges.runs.includes(event.run) ? afterRun(judges, event, emit) : judges
    case 'reset': {
      const account = { ...judges.account, earlierUsd: judges.account.earlierUsd + before.ledger.totals.usd }
      emit({ kind: 'judge', job: 'keep-books' })
      return { ...NO_JUDGES, phase: judges.phase, account }
    }
    default:
      return judges
  }
}

/** `before` is the State ahead of `event`, and `ledger` the ledger after it. */
export function reduceJudges(before: State, event: Event, ledger: Ledger, emit: Emit): Judges {
  const { judges } = before
  const isSame = ledger.entered === before.ledger.entered
  const landmarks = isSame ? judges.landmarks : withLandmarks(judges.landmarks, ledger.entered)
  return afterEvent(landmarks === judges.landmarks ? judges : { ...judges, landmarks }, event, before, ledger, emit)
}
