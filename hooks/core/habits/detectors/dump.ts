import { stringOf } from '../../fields.ts'
import { type Call, labelOf } from '../../ledger/call.ts'
import { MAIN } from '../../ledger/event.ts'
import { baseName } from '../../paths.ts'
import { code } from '../../text.ts'
import { fillCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { isLog, isProse } from './changes.ts'
import { isNeededWhole } from './needed.ts'
import { isNamedInPrompt } from './orders.ts'
import { readingOf } from './reading.ts'
import { commandOf, stepsIn } from './steps.ts'

const MIN_TOKENS = 6_000
/** What the useful part is taken to need: of output or data, this much; of source code, half. */
const PART_TOKENS = 2_000
const MAX_GAP_REQUESTS = 20
const GENERATED =
  /\.(?:jsonl?|ndjson|[ct]sv|xml|lock|sum|svg|map|snap|har|trace)$|-lock\.|\.(?:min|log|generated|pb)\.|\/(?:logs?|dist|node_modules)\/[^/]+$/
const DISCUSSION = /^(?:gh|glab) (?:(?:pr|mr|issue) view|api \S+\/(?:comments|reviews|notes)(?: |$))/
/** A diff is asked for to be read through. */
const DIFF = /^(?:git (?:diff|show)|gh pr diff|glab mr diff)\b/

/** Code, text and discussions, which unlike a machine's output are often meant to be read through. */
function isAuthored(call: Call): boolean {
  const paths =
    call.act.kind === 'read'
      ? [call.act.path]
      : stepsIn(call).flatMap((step) => (step.role === 'read' ? step.paths : []))
  if (paths.length > 0) return !paths.some((path) => isLog(path) || GENERATED.test(path))
  return stepsIn(call).some(({ text }) => DISCUSSION.test(text))
}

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
  maxGapRequests: MAX_GAP_REQUESTS,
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
    const isSource = isAuthored(call)
    if (isSource && isNeededWhole(call, earlier, ledger)) return undefined
    const before = earlier.findLast((other) => other.loop === MAIN && isDump(other))
    const source =
      stepsIn(call)
        .map(({ text }) => text)
        .join('; ') || labelOf(call, ledger.root)
    const example = code(reading ? baseName(reading.path) : source, 60)
    return {
      subject: '',
      wasted: [call],
      // Two whole source files may be a fair way to get to know the code.
      minSightings: isSource || (before && isAuthored(before)) ? 3 : undefined,
      cost: fillCost(call, isSource ? call.outputTokens / 2 : call.outputTokens - PART_TOKENS),
      title: `Claude keeps reading all of large files or outputs, like ${example}`,
      fix: `When you need only part of a large file or output, like ${example}, search it first and read just those lines, or pipe it through \`grep\` or \`tail\`.`,
    }
  },
}
