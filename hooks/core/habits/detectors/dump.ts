import { stringOf } from '../../fields.ts'
import { type Call, labelOf } from '../../ledger/call.ts'
import { MAIN } from '../../ledger/event.ts'
import { baseName } from '../../paths.ts'
import { code } from '../../text.ts'
import { fillCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { isLog, isProse } from './changes.ts'
import { isNamedInPrompt } from './orders.ts'
import { readingOf } from './reading.ts'
import { commandOf, stepsIn } from './steps.ts'

const MIN_TOKENS = 6_000
/** What the useful part is taken to need: of output or data, this much; of source code, half. */
const PART_TOKENS = 2_000
const DATA = /\.(?:jsonl?|ndjson|[ct]sv|xml|lock|txt|svg|map|snap)$|-lock\.|\.min\./
/** A diff is asked for to be read through. */
const DIFF = /^(?:git (?:diff|show)|gh pr diff|glab mr diff)\b/

/** So is the code under review, when a prompt opens by asking for one. */
const REVIEW = /\b(?:review|audit|revis[ae]|relis|relire)\b|prüfe|ревью|レビュー|审查|리뷰/i
const OPENING_CHARS = 120

function isDump(call: Call): boolean {
  if (call.outputTokens < MIN_TOKENS) return false
  const reading = readingOf(call)
  if (reading) return reading.isWhole && !isProse(reading.path)
  if (call.act.kind === 'shell') return !stepsIn(call).some(({ text }) => DIFF.test(text))
  return call.act.kind === 'search' || call.act.kind === 'peek'
}

const programOf = (text: string) => text.split(' ', 2).join(' ')

/** Whether `call` goes to the same source as an earlier dump. */
function revisits(call: Call, dumped: Call): boolean {
  const path = readingOf(dumped)?.path
  if (path === undefined)
    return stepsIn(dumped).some((step) => stepsIn(call).some(({ text }) => programOf(text) === programOf(step.text)))
  const target = commandOf(call) || stringOf(call.input.file_path ?? call.input.path)
  return target.includes(baseName(path)) || (isLog(path) && target.includes(path.slice(path.lastIndexOf('.'))))
}

export const dump: Detector = {
  habit: 'dump',
  family: 'expense',
  isAskedBy: (order) => /\b(?:whole|entire|full|complete) (?:files?|logs?|output)|in full\b/i.test(order),
  sight(call, earlier, ledger) {
    // A subagent is there to read much and report little.
    if (call.loop !== MAIN) return undefined
    const reading = readingOf(call)
    if (!isDump(call)) {
      const isPart = reading
        ? !reading.isWhole
        : call.act.kind === 'search' || stepsIn(call).some((step) => step.isFiltered || step.role === 'look')
      const isClean =
        isPart && call.outputTokens < MIN_TOKENS && earlier.some((other) => isDump(other) && revisits(call, other))
      return isClean ? 'clean' : undefined
    }
    if (reading && isNamedInPrompt(reading.path, call, ledger)) return undefined
    const isSource = reading && !isLog(reading.path) && !DATA.test(reading.path)
    if (isSource && REVIEW.test(ledger.loops.main.asked.slice(0, OPENING_CHARS))) return undefined
    const example = code(reading ? baseName(reading.path) : labelOf(call, ledger.root), 60)
    return {
      subject: '',
      wasted: [call],
      // Two whole source files may be a fair way to get to know the code.
      minSightings: isSource ? 3 : undefined,
      cost: fillCost(call, isSource ? call.outputTokens / 2 : call.outputTokens - PART_TOKENS),
      title: `Claude keeps taking in large files or outputs whole, such as ${example}`,
      fix: `Do not take in a large file or output whole, as with ${example}. Search a file first and read only the lines that you need; pipe long output through \`grep\` or \`tail\`.`,
    }
  },
}
