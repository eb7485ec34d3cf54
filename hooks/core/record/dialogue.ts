import { appended, changed, renewed } from '../bounded.ts'
import { fieldsOf, listOf, stringOf } from '../fields.ts'
import type { CallEvent, ReplyEvent, TurnEnd } from '../ledger/event.ts'
import { excerpt, phrase } from '../text.ts'
import type { Facts, Message, Move } from './facts.ts'
import { abridged, ending } from './quote.ts'

const MAX_MESSAGES = 200
/** The first messages set the task and its limits, so they are never dropped. */
const FOUNDING_MESSAGES = 30
const FRESH_MESSAGES = 12
const MAX_TEXT_CHARS = 6_000
const MAX_AGED_CHARS = 1_500
const MAX_PLAN_CHARS = 12_000
const MAX_MOVES = 60
const MAX_MOVE_CHARS = 800
const MAX_SKILLS = 6
const QUESTION_CHARS = 600
const SHORT_CHARS = 400

const PLAN_OPENING = 'Implement the following plan:'
const PLAN_POINTER = '\nIf you need specific details from before exiting plan mode'
const FEEDBACK = /(?:the user said|reason for the rejection):/
const SLASH_COMMAND = /^\/(?!longhaul:)([\w:-]{1,80})(?:\s|$)/
const ITEM_NUMBER = /^[ \t|#*]{0,8}(\d{1,3})[ *]{0,3}[.):|．、]/gm
const PICK = /(?<![\w.:])(?:\d+|[B-F])(?!\w|\.\d)/g
const TABLE_RULE = /^\| ?:?---/m
const QUESTION_MARK = /[?？؟][*_)"”]{0,3}(?:\s|$)|？/

const numbersOf = (list: string) => Array.from(list.matchAll(ITEM_NUMBER), (match) => match[1])

/** Whether a short message picks from `list`: by an item's number, an option's letter, or an id. */
export function picksFrom(list: string, text: string): boolean {
  const used = text.length > SHORT_CHARS ? null : text.normalize('NFKC').match(PICK)
  if (used === null) return false
  const offered = [...numbersOf(list), ...(list.match(PICK) ?? []).filter((pick) => !/^\d\d?$/.test(pick))]
  return used.some((pick) => offered.includes(pick))
}

const citedBy = (text: string, { numbered = '', said }: Facts) =>
  numbered !== said?.text && picksFrom(numbered, text) ? numbered : undefined

const aged = (message: Message): Message => ({
  ...message,
  text: abridged(message.text, MAX_AGED_CHARS),
  ...(message.about && { about: abridged(message.about, MAX_AGED_CHARS) }),
  ...(message.cites && { cites: abridged(message.cites, MAX_AGED_CHARS) }),
})

function withMessage(facts: Facts, via: Message['via'], text: string, about?: string): Facts {
  const [seq, cites] = [facts.seq + 1, citedBy(text, facts)]
  const all = facts.messages.map((each, at) => (at === facts.messages.length - FRESH_MESSAGES ? aged(each) : each))
  all.push({
    seq,
    text: abridged(text, MAX_TEXT_CHARS),
    via,
    state: 'open',
    ...(about && { about }),
    ...(cites && { cites }),
  })
  const lost = all.splice(FOUNDING_MESSAGES, Math.max(0, all.length - MAX_MESSAGES)).length
  const { unanswered: _, ...rest } = facts
  return { ...rest, seq, messages: all, dropped: { ...facts.dropped, messages: facts.dropped.messages + lost } }
}

export const withSkill = (facts: Facts, name: string): Facts => ({
  ...facts,
  skills: renewed(facts.skills, phrase(name, 80), (other) => other === name, MAX_SKILLS),
})

function withPlan(facts: Facts, text: string, path = ''): Facts {
  if (text.trim() === '') return facts
  const plan = { seq: facts.seq, text: excerpt(text, MAX_PLAN_CHARS).trim(), ...(path && { path: phrase(path, 400) }) }
  return { ...facts, plan }
}

export function afterPrompt(facts: Facts, text: string): Facts {
  // longhaul's own commands answer no question, and ask for nothing that outlasts their turn.
  if (text.startsWith('/longhaul:')) return facts
  const plan = text.startsWith(PLAN_OPENING)
    ? (text.slice(PLAN_OPENING.length).split(PLAN_POINTER)[0] ?? '').trim()
    : ''
  const words = plan === '' ? text : `${PLAN_OPENING} ${plan.split('\n', 1)[0]}`
  const about =
    facts.unanswered && !facts.said?.text.endsWith(facts.unanswered.replace(/^…/, ''))
      ? facts.unanswered
      : facts.said?.text
  const { said: _, ...told } = withMessage(facts, 'prompt', words, about)
  const next = withPlan({ ...told, turn: 'running' }, plan)
  const skill = SLASH_COMMAND.exec(text)?.[1]
  return skill === undefined ? next : withSkill(next, skill)
}

/** Without the last prompts, if `text` is exactly those and Claude has done nothing since. A question is open again. */
export function afterTakingBack(facts: Facts, text: string): Facts {
  const actedSeq = facts.moves.at(-1)?.seq ?? 0
  const unread = facts.messages.filter(({ seq, via, state }) => seq > actedSeq && via === 'prompt' && state === 'open')
  const words = abridged(text, MAX_TEXT_CHARS)
  const joined = (messages: readonly Message[]) => messages.map((each) => each.text).join('\n')
  const first = unread.find((_, at) => joined(unread.slice(at)) === words)
  if (!first) return facts
  const messages = facts.messages.filter(({ seq }) => seq < first.seq)
  const said = first.about === undefined ? undefined : { seq: actedSeq, text: first.about }
  const earlier = { ...facts, messages, said }
  return messages.at(-1)?.state === 'open' ? earlier : afterTurn({ ...earlier, turn: 'running' }, 'answer')
}

export const withMove = (facts: Facts, kind: Move['kind'], text: string, call: string) =>
  appended(facts.moves, [{ seq: facts.seq, kind, text, call }], MAX_MOVES)

/** `callsBefore`: how many of this reply's calls have finished already, and so belong after its words. */
export function afterReply(facts: Facts, reply: ReplyEvent, callsBefore: number): Facts {
  const text = abridged(reply.text, MAX_TEXT_CHARS)
  if (text === '') return facts
  const [seq, at] = [facts.seq + 1, Math.max(0, facts.moves.length - callsBefore)]
  const move: Move = { seq, kind: 'said', text: text.length > MAX_MOVE_CHARS ? abridged(text, MAX_MOVE_CHARS) : text }
  const isList = numbersOf(text).length > 1 || TABLE_RULE.test(text)
  const moves = appended(facts.moves.slice(0, at), [move, ...facts.moves.slice(at)], MAX_MOVES)
  return { ...facts, seq, moves, said: { seq, text }, ...(isList && { numbered: text }) }
}

/** The end of a text, from the line that asks a question; empty if none does. */
export function closingQuestion(text: string): string {
  const close = ending(text, QUESTION_CHARS)
  const at = close.search(QUESTION_MARK)
  return at < 0 ? '' : close.slice(close.lastIndexOf('\n', at) + 1)
}

export function afterTurn(facts: Facts, turn: TurnEnd): Facts {
  if (turn !== 'answer') return facts.turn === turn ? facts : { ...facts, turn }
  const messages = changed(
    facts.messages,
    (each): Message => (each.state === 'open' ? { ...each, state: 'answered' } : each),
  )
  if (facts.turn === turn && messages === facts.messages) return facts
  const unanswered = closingQuestion(facts.said?.text ?? '')
  return { ...facts, turn, messages, ...(unanswered && { unanswered }) }
}

/** A question of a dialog, with the meaning of the options that `isShown`. */
function questionOf(question: CallEvent['input'], isShown: (label: string) => boolean): string {
  const options = listOf(question.options).filter(({ label }) => isShown(stringOf(label)))
  const lines = options.map(({ label, description }) => `${stringOf(label)}: ${stringOf(description)}`)
  return excerpt([stringOf(question.question), ...lines].join('\n'), MAX_AGED_CHARS)
}

function withChoice(facts: Facts, question: CallEvent['input'], { result, output }: CallEvent): Facts {
  const asked = stringOf(question.question)
  const printed = output.split(`"${asked}"="`)[1]?.split(/"(?:, "|\. |$)/)[0]
  const answer = stringOf(fieldsOf(result.answers)[asked] ?? printed)
  if (answer === '') return { ...facts, unanswered: questionOf(question, () => true) }
  const isOwnWords = !listOf(question.options).some(({ label }) => answer.includes(stringOf(label)))
  const about = questionOf(question, (label) => isOwnWords || answer.includes(label))
  return withMessage(facts, 'choice', answer, about)
}

/** An answered question dialog, or an approved plan. */
export function afterAsking(facts: Facts, event: CallEvent): Facts {
  const { tool, input, result } = event
  if (tool === 'ExitPlanMode') return withPlan(facts, stringOf(result.plan ?? input.plan), stringOf(result.filePath))
  return listOf(input.questions).reduce<Facts>((next, question) => withChoice(next, question, event), facts)
}

/** A call that never ran. Only the host's own notice holds the user's words: a server that did run may imitate it. */
export function afterRefusal(facts: Facts, { tool, input, output, ranMs }: CallEvent, label: string): Facts {
  if (tool.startsWith('mcp__') && ranMs !== undefined) return facts
  const found = output.startsWith("The user doesn't want to") ? FEEDBACK.exec(output) : null
  const words =
    found &&
    output
      .slice(found.index + found[0].length)
      .split(/\n\n(?:<system-reminder>|Note: The user's next)/)[0]
      ?.trim()
  if (words) return withMessage(facts, 'refusal', words, label)
  const questions = listOf(input.questions).map((question) => questionOf(question, () => true))
  return questions.length > 0 ? { ...facts, unanswered: questions.join('\n') } : facts
}
