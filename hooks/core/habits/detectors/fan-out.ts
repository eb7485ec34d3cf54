import { stringOf } from '../../fields.ts'
import type { Call } from '../../ledger/call.ts'
import { code } from '../../text.ts'
import { callCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { isLog, mayChange } from './changes.ts'
import { asksForRepeats } from './orders.ts'
import { isBackground } from './steps.ts'
import { hasSeen, sincePrompt, streakOf } from './streak.ts'

const MAX_COMPARED = 8
const MAX_BRIEF_CHARS = 100_000
const MIN_SHARED = 0.8

const briefOf = ({ act }: Call) => (act.kind === 'agent' ? act.brief : '')

const wordsOf = (call: Call) =>
  new Set(
    briefOf(call)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu),
  )

/** One brief holds every word of the other. A word swapped for another may be all that tells two jobs apart. */
function isSameJob(words: ReadonlySet<string>, others: ReadonlySet<string>): boolean {
  const shared = [...words].filter((word) => others.has(word)).length
  return shared === Math.min(words.size, others.size) && shared >= MIN_SHARED * Math.max(words.size, others.size, 1)
}

export const fanOut: Detector = {
  habit: 'fan-out',
  family: 'circles',
  isAskedBy: (order) => asksForRepeats(order) && /agent|review|エージェント|агент/i.test(order),
  sight(call, earlier, ledger) {
    if (call.act.kind !== 'agent' || call.outcome !== 'ok' || call.act.brief.length > MAX_BRIEF_CHARS) return undefined
    const turn = sincePrompt(call, earlier)
    const isFinished = (other: Call) =>
      other.act.kind === 'agent' && other.outcome === 'ok' && hasSeen(call, other) && !isBackground(other)
    if (!turn.some(isFinished)) return undefined
    const words = wordsOf(call)
    const first = streakOf(turn, isFinished, (other) => mayChange(other, (path) => !isLog(path)))
      .slice(-MAX_COMPARED)
      .filter(({ input }) => input.subagent_type === call.input.subagent_type && input.model === call.input.model)
      .find((other) => other.outsideChanges === call.outsideChanges && isSameJob(words, wordsOf(other)))
    if (!first) return 'clean'
    return {
      subject: first.id,
      wasted: [call],
      innocent: [first],
      cost: callCost(call, ledger),
      title: `Claude keeps giving agents the same job, like ${code(stringOf(call.input.description) || briefOf(call), 50)}`,
      fix: 'Do not start an agent on a job that another has done. Use its report, and brief a new agent only on what is still open.',
    }
  },
}
