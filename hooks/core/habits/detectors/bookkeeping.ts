import type { Call } from '../../ledger/call.ts'
import { code } from '../../text.ts'
import { requestCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { requestEndingIn } from './streak.ts'

const isTodo = (call: Call) => call.act.kind === 'todo'

export const bookkeeping: Detector = {
  habit: 'bookkeeping',
  family: 'expense',
  minSightings: 5,
  sight(call, earlier, ledger) {
    const calls = requestEndingIn(call, earlier)
    if (!calls.some(isTodo)) return undefined
    if (!calls.every(isTodo)) return 'clean'
    // Laying out the plan is work.
    const previous = earlier.findLast((other) => other.loop === call.loop && !calls.includes(other))
    if (previous?.turn !== call.turn || calls.some(({ tool }) => tool === 'TaskCreate')) return undefined
    return {
      subject: '',
      wasted: calls,
      cost: requestCost(call, ledger),
      title: 'Claude keeps spending whole requests on updating to-dos',
      fix: `Send each ${code(call.tool)} in the same message as your next real tool call, never in a message of its own.`,
    }
  },
}
