import { MINUTE_MS } from '../amounts.ts'
import type { Event } from '../event.ts'
import type { Judge } from '../habits/card.ts'
import { MAIN } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { runningAgents } from '../ledger/loop.ts'
import { sumOf } from '../ledger/totals.ts'
import type { State } from '../state.ts'
import { speaksOfPace } from './complaint.ts'

export type Trigger = 'growth' | 'time' | 'plan' | 'workflow' | 'pace' | 'adoption' | 'check'

/** Where the session stood when a judge last looked. */
type Mark = { activeMs: number; turns: number; calls: number; addedTokens: number; contextTokens: number }

export type Watch = {
  /** Time in which some loop was at work, up to `tickedAtMs`. */
  activeMs: number
  tickedAtMs: number
  marks: Readonly<Record<Judge, Mark>>
  /** What has happened that a judge has yet to look at. */
  due: Readonly<Partial<Record<Judge, Trigger>>>
}

const START: Mark = { activeMs: 0, turns: 0, calls: 0, addedTokens: 0, contextTokens: 0 }

export const NEW_WATCH: Watch = {
  activeMs: 0,
  tickedAtMs: Infinity,
  marks: { 'habit judge': START, 'process judge': START },
  due: {},
}

const HABITS_AFTER = { tokens: 30_000, turns: 3, calls: 40, ms: 5 * MINUTE_MS, quickCalls: 90 }
const PROCESS_AFTER_MS = 30 * MINUTE_MS
const IMPATIENT_AFTER_MS = 5 * MINUTE_MS
/** A longer gap between requests is a wait for the user. */
const MAX_GAP_MS = 10 * MINUTE_MS

const isAtWork = ({ loops }: Ledger) => loops.main.status === 'running' || runningAgents(loops).length > 0

/** `before` is the ledger ahead of a prompt or a request at `atMs`. */
export function ticked(watch: Watch, before: Ledger, atMs: number): Watch {
  const gapMs = isAtWork(before) ? Math.min(MAX_GAP_MS, Math.max(0, atMs - watch.tickedAtMs)) : 0
  return { ...watch, activeMs: watch.activeMs + gapMs, tickedAtMs: atMs }
}

const markOf = ({ activeMs }: Watch, { totals, loops }: Ledger): Mark => ({
  activeMs,
  turns: totals.turns,
  calls: totals.calls,
  addedTokens: sumOf(totals.tokens),
  contextTokens: loops.main.contextTokens,
})

export const looked = (watch: Watch, judge: Judge, ledger: Ledger): Watch => ({
  ...watch,
  marks: { ...watch.marks, [judge]: markOf(watch, ledger) },
  due: { ...watch.due, [judge]: undefined },
})

/** Breaking into long work is a complaint in any language, whatever the words. */
function isComplaint(text: string, { activeMs, marks }: Watch, { loops }: Ledger): boolean {
  const isBreakingIn = loops.main.status === 'running' || loops.main.status === 'aborted'
  return speaksOfPace(text) || (isBreakingIn && activeMs - marks['process judge'].activeMs >= IMPATIENT_AFTER_MS)
}

function momentIn(event: Event, watch: Watch, before: Ledger): Trigger | undefined {
  if (event.kind === 'prompt' && event.loop === MAIN) {
    if (event.text.startsWith('Implement the following plan:')) return 'plan'
    return isComplaint(event.text, watch, before) ? 'pace' : undefined
  }
  if (event.kind !== 'call' || event.isError) return undefined
  if (event.tool === 'Workflow') return 'workflow'
  return event.tool === 'ExitPlanMode' ? 'plan' : undefined
}

/** Notes a moment at which the process is worth judging. */
export function noticed(watch: Watch, event: Event, { ledger }: State): Watch {
  const moment = momentIn(event, watch, ledger)
  return moment ? { ...watch, due: { ...watch.due, 'process judge': moment } } : watch
}

/** Why `judge` should look now, if it should. */
export function triggerOf(judge: Judge, watch: Watch, ledger: Ledger): Trigger | undefined {
  if (watch.due[judge]) return watch.due[judge]
  const [now, last] = [markOf(watch, ledger), watch.marks[judge]]
  const since = (measure: keyof Mark) => now[measure] - last[measure]
  if (judge === 'process judge') return since('activeMs') >= PROCESS_AFTER_MS ? 'time' : undefined
  const { tokens, turns, calls, ms, quickCalls } = HABITS_AFTER
  const hasGrown = Math.max(since('addedTokens'), since('contextTokens')) >= tokens && since('turns') >= turns
  const isLongTurn = since('calls') >= (since('activeMs') >= ms ? calls : quickCalls)
  return since('calls') > 0 && (hasGrown || isLongTurn) ? 'growth' : undefined
}
