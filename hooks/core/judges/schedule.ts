import type { Judge } from '../habits/card.ts'
import type { JudgeSettings } from '../settings.ts'
import type { State } from '../state.ts'
import { leftUsdOf, worstUsdOf } from './budget.ts'
import { digestOf } from './digest.ts'
import type { Exhibit } from './exhibits.ts'
import type { Judges } from './judges.ts'
import { type Question, questionOf } from './prompts.ts'
import { looked, type Trigger, triggerOf } from './triggers.ts'

/** One call to a judge. `chargedUsd` is what the account holds for it: its worst case, or 0 for the opening run. */
export type Run = {
  judge: Judge
  trigger: Trigger
  model: string
  question: Question
  exhibits: readonly Exhibit[]
  chargedUsd: number
}

/** In order of their claim on the budget. */
const JUDGES: readonly Judge[] = ['process judge', 'habit judge']

function withRun(judges: Judges, judge: Judge, state: State, settings: JudgeSettings, atMs: number): Judges {
  const { account } = judges
  const trigger = triggerOf(judge, judges.watch, state.ledger)
  if (!trigger) return judges
  const leftUsd = trigger === 'check' ? Infinity : leftUsdOf(account, state.ledger.totals.usd, settings.budgetPercent)
  const mayOpen = account.opening === 'unused' && (judge === 'process judge' || trigger === 'adoption')
  if (!mayOpen && leftUsd < (judges.neededUsd[judge] ?? 0)) return judges

  const watch = looked(judges.watch, judge, state.ledger)
  const digest = digestOf(judge, { ...state, judges }, atMs)
  if (!digest) return { ...judges, watch }
  const [{ model }, question] = [settings, questionOf(judge, digest.text)]
  const worstUsd = worstUsdOf(question, model)
  const isOpening = worstUsd > leftUsd
  if (isOpening && !mayOpen) return { ...judges, neededUsd: { ...judges.neededUsd, [judge]: worstUsd } }
  return {
    ...judges,
    watch,
    account: isOpening ? { ...account, opening: 'used' } : { ...account, usd: account.usd + worstUsd },
    neededUsd: { ...judges.neededUsd, [judge]: undefined },
    runs: [
      ...judges.runs,
      { judge, trigger, model, question, exhibits: digest.exhibits, chargedUsd: isOpening ? 0 : worstUsd },
    ],
  }
}

/** Starts each judge that is due and that the budget allows. One that it does not allow stays due. */
export function withDueRuns(judges: Judges, state: State, atMs: number): Judges {
  const area = state.settings.judges
  if (area.kind !== 'on' || judges.runs.length > 0) return judges
  return JUDGES.reduce((next, judge) => withRun(next, judge, state, area.settings, atMs), judges)
}
