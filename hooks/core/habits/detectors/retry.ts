import { type Call, labelOf } from '../../ledger/call.ts'
import { code } from '../../text.ts'
import { callCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { isPassive } from './changes.ts'
import { asksForRepeats, namesCommand } from './orders.ts'
import { commandOf, stepsIn } from './steps.ts'
import { hasSeen, sincePrompt, streakOf } from './streak.ts'

const COMPARED_CHARS = 2_000
/** Times, durations and ids, which differ between two runs that fail alike. A count of failures is kept. */
const INCIDENTAL =
  /\d{1,4}(?:[-:.,T/]\d{1,9}){1,7}|\d{1,9} ?(?:[mµn]?s|sec\w*)\b|\b(?=[a-f-]{0,8}\d)[\da-f-]{4,40}\b|(?<=id\W{1,3})[\w-]{1,40}/gi

const errorOf = ({ output }: Call) =>
  `${output.slice(0, COMPARED_CHARS)}\n${output.slice(-COMPARED_CHARS)}`.replace(INCIDENTAL, '#')

function isSameCall(call: Call, other: Call): boolean {
  if (other.tool !== call.tool || other.loop !== call.loop) return false
  if (call.act.kind === 'shell')
    return commandOf(other) === commandOf(call) && stepsIn(other)[0]?.dir === stepsIn(call)[0]?.dir
  return other.inputTokens === call.inputTokens && JSON.stringify(other.input) === JSON.stringify(call.input)
}

export const retry: Detector = {
  habit: 'retry',
  family: 'circles',
  isAskedBy: (order, call) =>
    asksForRepeats(order) &&
    (namesCommand(order, call) || /\b(?:re)?try|essa[iy]|intent|tent[ae]|versuch|試|试|проб/i.test(order)),
  sight(call, earlier, ledger) {
    if (call.outcome !== 'failed') {
      const last = earlier.findLast((other) => other.loop === call.loop)
      return last?.outcome === 'failed' && last.turn === call.turn && !isSameCall(call, last) ? 'clean' : undefined
    }
    const tries = streakOf(
      sincePrompt(call, earlier),
      (other) => other.outcome === 'failed' && hasSeen(call, other) && isSameCall(call, other),
      (other) =>
        isSameCall(call, other) || (!isPassive(other) && (other.outcome === 'ok' || other.act.kind === 'shell')),
    )
    const [first, last] = [tries[0], tries.at(-1)]
    if (!first || last?.outsideChanges !== call.outsideChanges || errorOf(last) !== errorOf(call)) return undefined
    const label = labelOf(call, ledger.root)
    return {
      subject: first.id,
      wasted: [call],
      innocent: [first],
      // One retry is excused, however long it takes.
      minSightings: first === last ? 2 : undefined,
      cost: callCost(call, ledger),
      title: `Claude keeps retrying ${code(label, 60)}, which fails the same way`,
      fix: `Do not repeat a call that failed, such as ${code(label)}, unchanged, unless the failure may pass by itself. Read the error and remove its cause, or tell the user what blocks you.`,
    }
  },
}
