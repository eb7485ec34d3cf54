import type { Form } from './carry/carry.ts'
import { withSwap } from './handover/pace.ts'
import { EMPTY_LEDGER } from './ledger/ledger.ts'
import { NO_LOOPS } from './ledger/loop.ts'
import { INITIAL, type State } from './state.ts'

/** Whether longhaul is what clears the conversation just now, and not the user. */
const isHandingOver = ({ handover: { phase } }: State) => phase.kind === 'swapping' && phase.way === 'fresh'

/** How much of the cleared conversation's record the next one gets. */
export function formAfterClear(state: State): Form {
  const { afterClear } = state.settings
  if (isHandingOver(state)) return 'whole'
  if (afterClear.kind === 'off') return 'none'
  return afterClear.kind === 'on' && afterClear.settings === 'all' ? 'whole' : 'brief'
}

/** The State of the conversation that follows a clear. After a handover it is the same session to the user. */
export function successorOf(state: State): State {
  const { root, instructions, windowTokens, overhead, tasks, totals, curve, loops } = state.ledger
  const ledger = {
    ...EMPTY_LEDGER,
    root,
    instructions,
    windowTokens,
    overhead,
    tasks,
    loops: { ...NO_LOOPS, agents: loops.agents },
  }
  const { pace, survey, held } = state.handover
  if (!isHandingOver(state)) {
    return { ...INITIAL, settings: state.settings, ledger, handover: { ...INITIAL.handover, survey, held } }
  }
  const fromTokens = loops.main.contextTokens
  const phase = { kind: 'done', fromTokens } as const
  return {
    ...state,
    ledger: { ...ledger, totals, curve: { ...curve, pendingReset: 'handover' } },
    habits: INITIAL.habits,
    carry: INITIAL.carry,
    handover: { ...INITIAL.handover, phase, held, survey, pace: withSwap(pace, fromTokens) },
  }
}
