import { changed, renewed } from '../bounded.ts'
import { callCost } from '../habits/cost.ts'
import { stepsIn } from '../habits/detectors/steps.ts'
import type { Call } from '../ledger/call.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { isFlag } from '../ledger/shell/args.ts'
import type { Step } from '../ledger/shell/step.ts'
import { mask } from '../secrets.ts'
import type { Stumble } from './lesson.ts'

/** `search` is there while the command that works may still come: the words after the wrong one, and the last request to try. */
export type Slip = Stumble & { search?: { loop: string; culprit: string; tail: string; untilRequest: number } }

const MAX_SLIPS = 20
const MAX_WORDS = 5
const SEARCH_REQUESTS = 4
const READ_CHARS = 600
const PLAIN = /^[\w@+=:./-]{1,60}$/

/** Each names, in its last group, a word that the shell or a program does not know. */
const UNKNOWN_WORD = new RegExp(
  [
    /command not found: ([\w./-]{1,60})/,
    /sh: (?:\S{1,9} )?\d{1,4}: ([\w./-]{1,60}): (?:command )?not found/,
    /: ([\w./-]{1,60}): command not found/,
    /(?:missing script|no rule to make target|no module named|script not found|no such (?:sub)?command|does not contain recipe|unknown (?:sub)?command|(?:unknown|unrecognized|invalid|illegal) (?:flag|option|argument)s?|unexpected argument)[: "'`‘]{1,4}([\w:./-]{0,59}\w)/,
    /["'`]([\w:-]{1,60})["'`] (?:not found|is not (?:a \w{1,20} command|recognized))/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
)
/** A shell's own complaint in any language, known by its exit code. */
const NOT_FOUND = /^Exit code 127\n.{0,60}?\d ?: ([\w./-]{1,60}) ?[:：]/

function culpritIn({ output }: Call): string | undefined {
  const start = output.slice(0, READ_CHARS)
  return (UNKNOWN_WORD.exec(start) ?? NOT_FOUND.exec(start))?.slice(1).find(Boolean)
}

/** The least of a command that is wrong: up to the culprit, less the operands ahead of a flag. Never words of the output. */
function wrongPartOf(words: readonly string[], at: number): string | undefined {
  const [lead, culprit = ''] = [words.slice(0, at), words[at]]
  const operandAt = lead.findIndex((word, index) => index > 0 && !/^[a-z]+$/.test(word))
  const kept = [...(isFlag(culprit) && operandAt > 0 ? lead.slice(0, operandAt) : lead), culprit]
  const wrong = kept.join(' ')
  return kept.length <= MAX_WORDS && kept.every((word) => PLAIN.test(word)) && mask(wrong) === wrong ? wrong : undefined
}

function slipIn(call: Call, ledger: Ledger): Slip | undefined {
  const steps = stepsIn(call)
  // A pipe hides the exit code; what a search or a file prints is no error of this call.
  const isHidden = ({ isFiltered, role }: Step) => isFiltered && role !== 'look' && role !== 'read'
  if (call.outcome !== 'failed' && !(call.output.length <= READ_CHARS && steps.some(isHidden))) return undefined
  const culprit = culpritIn(call)
  const words = steps.map(({ text }) => text.split(' ')).find((each) => culprit && each.includes(culprit))
  if (!culprit || !words) return undefined
  const at = words.indexOf(culprit)
  const wrong = wrongPartOf(words, at)
  if (!wrong) return undefined
  const tail = words.slice(at + 1).join(' ')
  const search = { loop: call.loop, culprit, tail, untilRequest: call.request.seq + SEARCH_REQUESTS }
  return { wrong, callId: call.id, cost: callCost(call, ledger), search }
}

/** Whether a call was typed with `command`, whatever arguments followed it. */
export const hasTyped = (call: Call, command: string) =>
  stepsIn(call).some(({ text }) => `${text} `.startsWith(`${command} `))

/** What `text` has in the wrong command's place: it ends in the same arguments, or names the same thing another way. */
function replacementIn(text: string, culprit: string, tail: string): string | undefined {
  const words = text.split(' ')
  const at = words.findIndex((word) => word.startsWith(culprit) || word.endsWith(`/${culprit}`))
  const sameTail = tail !== '' && text.endsWith(` ${tail}`) ? text.slice(0, -tail.length - 1).split(' ') : []
  const kept = at >= 0 ? words.slice(0, at + 1) : sameTail
  const right = kept.join(' ')
  return right !== '' && kept.length <= MAX_WORDS && kept.every((word) => PLAIN.test(word)) ? mask(right) : undefined
}

const ASIDES = /^(?:which|type|command|whereis|ls|find|grep|cat)\b|\b(?:install|add|show|list|--version|--help)\b/

function afterSuccess(slip: Slip, call: Call): Slip {
  const { search, ...stumble } = slip
  if (search?.loop !== call.loop) return slip
  if (call.request.seq > search.untilRequest) return stumble
  const right = stepsIn(call)
    .filter(({ role }) => role !== 'install')
    .map(({ text }) => replacementIn(text, search.culprit, search.tail))
    .find((each) => each !== undefined && !ASIDES.test(each) && !isFlag(search.culprit))
  return right ? { ...stumble, right } : slip
}

/** The session's wrong commands after one more call. One that works later, as after an install, was not wrong. */
export function slipsAfter(slips: readonly Slip[], call: Call, ledger: Ledger): readonly Slip[] {
  if (call.act.kind !== 'shell' || call.outcome === 'skipped') return slips
  const slip = slipIn(call, ledger)
  if (slip) {
    const isSame = (other: Slip) => other.wrong === slip.wrong
    const known = slips.find(isSame)
    return known?.right ? slips : renewed(slips, { ...slip, callId: known?.callId ?? slip.callId }, isSame, MAX_SLIPS)
  }
  // A check that fails has still run.
  if (slips.length === 0 || (call.outcome === 'failed' && call.act.report?.verdict !== 'failed')) return slips
  const left = slips.filter(({ wrong }) => wrong.includes(' -') || !hasTyped(call, wrong))
  return changed(left.length < slips.length ? left : slips, (each) => afterSuccess(each, call))
}
