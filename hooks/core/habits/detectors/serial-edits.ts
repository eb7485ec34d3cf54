import type { Change } from '../../ledger/act.ts'
import type { Call } from '../../ledger/call.ts'
import { requestCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { isPassive } from './changes.ts'
import { after, requestEndingIn, sincePrompt, streakOf } from './streak.ts'

/** Two edits in a row are an afterthought. */
const MIN_EARLIER_EDITS = 2
/** A longer remark is a step of thought between the edits. */
const MAX_REMARK_CHARS = 400

const MAX_PHRASE_CHARS = 200

const changesIn = ({ act, outcome }: Call) => (act.kind === 'edit' && outcome === 'ok' ? act.changes : [])

const isLoneEdit = (call: Call) => call.request.callCount === 1 && changesIn(call).length === 1

const linesOf = (text: string) => text.split('\n').map((line) => line.trim())

const holdsPhrase = (text: string, phrase: string) =>
  phrase !== '' && phrase.length <= MAX_PHRASE_CHARS && text.includes(phrase)

function touches(next: Change, { from, to }: Change): boolean {
  if (holdsPhrase(to, next.from) || holdsPhrase(next.from, to)) return true
  const [old, kept] = [new Set(linesOf(from)), new Set(linesOf(next.to))]
  const added = new Set(linesOf(to).filter((line) => /\w/.test(line) && !old.has(line)))
  return linesOf(next.from).some((line) => added.has(line) && !kept.has(line))
}

/** Whether `call` changes text that `other` wrote, and so could not have been sent with it. */
const corrects = (call: Call, other: Call) =>
  changesIn(call).some((next) => changesIn(other).some((change) => touches(next, change)))

/** After an edit to a file has missed, going one by one there is care, until the work moves on. */
function followsMiss(call: Call, turn: readonly Call[]): boolean {
  const pathOf = ({ act }: Call) => (act.kind === 'edit' ? act.path : undefined)
  const miss = turn.findLast((other) => other.outcome === 'failed' && pathOf(other) === pathOf(call))
  return miss !== undefined && after(miss, turn).every((other) => other.act.kind === 'edit' || isPassive(other))
}

export const serialEdits: Detector = {
  habit: 'serial-edits',
  family: 'expense',
  minSightings: 5,
  isAskedBy: (order) => /\b(?:edits?|changes?) (?:one )?at a time|\bedits? one by one/i.test(order),
  sight(call, earlier, ledger) {
    if (!isLoneEdit(call)) return requestEndingIn(call, earlier).flatMap(changesIn).length > 1 ? 'clean' : undefined
    const edits = streakOf(
      earlier,
      (other) => other.loop === call.loop && other.turn === call.turn && isLoneEdit(other),
      (other) => other.loop === call.loop,
    ).slice(-MIN_EARLIER_EDITS)
    if (edits.length < MIN_EARLIER_EDITS || call.request.textChars > MAX_REMARK_CHARS) return undefined
    if (edits.some((other) => corrects(call, other)) || followsMiss(call, sincePrompt(call, earlier))) return undefined
    return {
      subject: '',
      wasted: [call],
      innocent: edits,
      cost: requestCost(call, ledger),
      title: 'Claude keeps sending edits one by one that could go together',
      fix: 'Send independent edits together in one message, and use replace_all for a repeated replacement. Each extra message reads the whole context again.',
    }
  },
}
