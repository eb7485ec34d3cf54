import type { Call } from '../../ledger/call.ts'
import { relativePath } from '../../paths.ts'
import { code } from '../../text.ts'
import { callCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { isLog, mayChange } from './changes.ts'
import { linesRead, readingOf, textRead } from './reading.ts'
import { hasSeen, sincePrompt, streakOf } from './streak.ts'

const MIN_TOKENS = 100
/** A glance at a few lines of a longer reading, to get them exactly right. */
const GLANCE = { tokens: 500, share: 0.5 }
const MAX_COMPARED = 4
/** What Claude Code answers in place of lines that it knows the model has. */
const UNCHANGED = /^.{0,40}file unchanged/i

function holdsLines(holder: Call, call: Call): boolean {
  if (holder.output === call.output || UNCHANGED.test(call.output)) return true
  const linesOf = (read: Call) => (holder.tool === call.tool ? linesRead(read) : textRead(read)).split(/\r?\n/)
  const held = new Set(linesOf(holder))
  return linesOf(call).every((line) => held.has(line))
}

export const reread: Detector = {
  habit: 'reread',
  family: 'circles',
  isAskedBy: (order) => /\bre-?read/i.test(order),
  sight(call, earlier, ledger) {
    const path = readingOf(call)?.path
    if (path === undefined || isLog(path)) return undefined
    const isSameFile = (other: Call) =>
      (other.act.kind === 'read' ? other.act.path : readingOf(other)?.path) === path &&
      other.outcome === 'ok' &&
      hasSeen(call, other) &&
      other.epoch === call.epoch
    const reads = streakOf(
      sincePrompt(call, earlier),
      isSameFile,
      (other) =>
        other.outsideChanges !== call.outsideChanges ||
        mayChange(other, (written) => written === path) ||
        // An edit that missed is a reason to look again.
        (other.act.kind === 'edit' && other.act.path === path),
    ).filter((other) => other.outsideChanges === call.outsideChanges)
    const [first] = reads
    if (!first || (call.outputTokens < MIN_TOKENS && !UNCHANGED.test(call.output))) return undefined
    const holder = [first, ...reads.slice(1).slice(-MAX_COMPARED)].find((other) => holdsLines(other, call))
    if (!holder) return 'clean'
    const isGlance = call.outputTokens < Math.min(GLANCE.tokens, GLANCE.share * holder.outputTokens)
    if (isGlance && !UNCHANGED.test(call.output)) return undefined
    const file = code(relativePath(ledger.root, path))
    return {
      subject: holder.id,
      wasted: [call],
      innocent: [holder],
      cost: callCost(call, ledger),
      title: `Claude keeps reading lines that it already has, as in ${file}`,
      fix: `Do not read lines again that are still in your context, as with ${file}. Read a file again only after it has changed.`,
    }
  },
}
