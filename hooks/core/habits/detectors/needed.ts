import type { Call } from '../../ledger/call.ts'
import type { Ledger } from '../../ledger/ledger.ts'
import { loopOf } from '../../ledger/loop.ts'
import { readingOf } from './reading.ts'
import { hasRole } from './steps.ts'
import { sincePrompt } from './streak.ts'

/** A prompt that opens by asking to have something read and thought about. */
const STUDY =
  /\b(?:review|audit|research|investig|explain|expli[cq]|understand|study|summari[sz]|feedback|debug|why|how does|revis[ae]\b|relis|relire|pourquoi|por qué|warum|erklär|untersuch)|prüfe|ревью|объясни|почему|レビュー|調査|説明|なぜ|审查|解释|为什么|리뷰|설명/i
const OPENING_CHARS = 200
/** How long Claude takes to find its place again after a compaction. */
const REORIENTING_CALLS = 10

function isReorienting(call: Call, earlier: readonly Call[]): boolean {
  if (call.epoch === 0) return false
  return earlier.filter(({ loop, epoch }) => loop === call.loop && epoch === call.epoch).length < REORIENTING_CALLS
}

/** A check has failed, and nothing has been changed in answer yet. */
function isSeekingCause(call: Call, earlier: readonly Call[]): boolean {
  const last = sincePrompt(call, earlier).findLast(
    (other) => other.act.kind === 'edit' || other.act.kind === 'write' || hasRole(other, 'check'),
  )
  return last?.outcome === 'failed' && hasRole(last, 'check')
}

/** Whether Claude had reason to read code or a discussion through, not knowing yet which part it would need. */
export function isNeededWhole(call: Call, earlier: readonly Call[], { loops }: Ledger): boolean {
  const path = readingOf(call)?.path
  const hadIt = (other: Call) => {
    const reading = other.loop === call.loop && other.epoch === call.epoch ? readingOf(other) : undefined
    return reading?.isWhole && reading.path === path
  }
  const hasReason =
    STUDY.test(loopOf(loops, call.loop).asked.slice(0, OPENING_CHARS)) ||
    isReorienting(call, earlier) ||
    isSeekingCause(call, earlier)
  return hasReason && !earlier.some(hadIt)
}
