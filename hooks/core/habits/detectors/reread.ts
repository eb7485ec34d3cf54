import type { Call } from '../../ledger/call.ts'
import { relativePath } from '../../paths.ts'
import { code } from '../../text.ts'
import { callCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { isLog, mayChange } from './changes.ts'
import { readingOf, textRead } from './reading.ts'
import { hasSeen, sincePrompt, streakOf } from './streak.ts'

/** A glance at a few lines is cheaper than finding them in a long context. */
const MIN_TOKENS = 150
const MAX_COMPARED = 4
/** What Claude Code answers in place of lines that it knows the model has. */
const UNCHANGED = /^.{0,40}file unchanged/i

function holdsLinesOf(call: Call): (other: Call) => boolean {
  if (UNCHANGED.test(call.output)) return () => true
  const text = textRead(call)
  return (other) => textRead(other).includes(text)
}

export const reread: Detector = {
  habit: 'reread',
  family: 'circles',
  topic: /\bre-?read/i,
  sight(call, earlier, ledger) {
    const path = readingOf(call)?.path
    if (path === undefined || isLog(path)) return undefined
    const reads = streakOf(
      sincePrompt(call, earlier),
      (other) => hasSeen(call, other) && other.epoch === call.epoch && readingOf(other)?.path === path,
      (other) =>
        other.outsideChanges !== call.outsideChanges ||
        mayChange(other, (written) => written === path) ||
        // An edit that missed is a reason to look again.
        (other.act.kind === 'edit' && other.act.path === path),
    ).filter((other) => other.outsideChanges === call.outsideChanges)
    const [first] = reads
    if (!first || (call.outputTokens < MIN_TOKENS && !UNCHANGED.test(call.output))) return undefined
    const holder = [first, ...reads.slice(1).slice(-MAX_COMPARED)].find(holdsLinesOf(call))
    if (!holder) return 'clean'
    const file = code(relativePath(ledger.root, path))
    return {
      subject: holder.id,
      wasted: [call],
      innocent: [holder],
      cost: callCost(call, ledger),
      title: `Claude keeps reading lines of ${file} that it already has`,
      fix: `Do not read lines again that are still in your context, as with ${file}. Read a file again only after it has changed.`,
    }
  },
}
