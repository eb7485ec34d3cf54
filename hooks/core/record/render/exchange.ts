import { counted } from '../../amounts.ts'
import { code } from '../../text.ts'
import { closingQuestion, picksFrom } from '../dialogue.ts'
import type { Facts, Message, Move } from '../facts.ts'
import { quoted, spoken } from '../quote.ts'
import type { SessionRecord } from '../record.ts'
import { byAge, type Entry, entry, type Form, RANK, type Section } from './assemble.ts'

/** A message this short leans on what Claude said before it. */
const TERSE_CHARS = 60
/** And one this short, such as a yes, says nothing without it. */
const BARE_CHARS = 12
const MAX_CURRENT = 4
const LAST_MOVES = 6
const DETAILED_MOVES = 12
const BOOKKEEPING = /^(?:TodoWrite|TaskCreate|TaskUpdate)$/

const TURNS: Readonly<Record<Facts['turn'], string>> = {
  running: 'Claude was in the middle of a turn. Pick up after its last step; do not start over.',
  answer: "Claude had answered, and the next move is the user's. Nothing that it offered was approved by then.",
  aborted: 'The user interrupted the turn. Do not take it up again unless they ask.',
  refusal: 'The turn ended in a refusal.',
  error: 'The turn died in an error, so the request may be unfinished.',
}

/** The open messages, or else the last one. */
function currentOf({ messages }: Facts): readonly Message[] {
  const open = messages.filter(({ state }) => state === 'open')
  return open.length > 0 ? open.slice(-MAX_CURRENT) : messages.slice(-1)
}

/** A message under a line that says how it was given. A dialog's question is part of its answer. */
function words({ via, about = '', text, seq }: Message, { notes }: SessionRecord, maxChars: number): string {
  const asked = via === 'choice' ? `Claude asked:\n${quoted(about, maxChars)}\n` : ''
  const rejecting = via === 'refusal' ? `, rejecting ${code(about, 80)}` : ''
  return `${asked}User${rejecting}${notes && seq > notes.seq ? ', after the notes' : ''}:\n${spoken(text, maxChars)}`
}

/** What Claude had said before a typed message. */
const priorTo = ({ via, about = '' }: Message) => (via === 'prompt' ? about : '')

/** The list of Claude's that a message picks from, if any. */
const pickedBy = (message: Message) =>
  message.cites ?? (picksFrom(priorTo(message), message.text) ? priorTo(message) : '')

const labelled = (label: string, text: string, maxChars: number) =>
  text === '' ? '' : `${label}:\n${quoted(text, maxChars)}\n`

/** The message first, since it is what matters, and then what it responds to. */
function currentEntries(message: Message, record: SessionRecord): readonly Entry[] {
  const [prior, picked] = [priorTo(message), pickedBy(message)]
  const form = (rank: number, text: string, maxChars: number): Form => [
    rank,
    labelled('That responds to what Claude had said', text, maxChars).trim(),
  ]
  const isTerse = message.text.length < TERSE_CHARS
  return [
    entry(
      [RANK.vital, words(message, record, 360)],
      [RANK.needed, words(message, record, 2_500)],
      [RANK.extra, words(message, record, 6_000)],
    ),
    entry(form(RANK.vital + 0.6, picked, 300), form(RANK.needed, picked, 6_000)),
    entry(
      form(RANK.vital + 0.6, picked === prior ? '' : closingQuestion(prior), 300),
      form(isTerse ? RANK.needed + 0.1 : RANK.extra + 0.02, picked === prior ? '' : prior, 900),
      form(RANK.extra + (isTerse ? 0.02 : 0.2), picked === prior ? '' : prior, 3_000),
    ),
  ]
}

function moveEntry({ kind, text, seq, detail }: Move, at: number, all: readonly Move[], notesSeq: number): Entry {
  const age = all.length - at
  const rank =
    age <= LAST_MOVES
      ? RANK.needed + 0.5
      : seq > notesSeq
        ? RANK.useful + 0.8
        : RANK.extra + (kind === 'said' ? 0.05 : 0.3)
  const ranked = rank + age / 400
  if (kind === 'said')
    return entry([ranked, quoted(text, 300)], [Math.max(ranked, RANK.extra + age / 100), quoted(text, 800)])
  const [label = '', ...report] = text.split('\n')
  const line = `- ${code(label)}${{ ok: '', failed: ' failed', skipped: ' did not run' }[kind]}`
  if (detail !== undefined) {
    const detailed = (maxChars: number) => `${line}\n${quoted(detail, maxChars).replace(/^/gm, '  ')}`
    const detailRank = age <= DETAILED_MOVES ? RANK.useful + 0.6 : RANK.useful + 0.9
    return entry(
      [ranked, line],
      [Math.max(ranked, detailRank + age / 1_000), detailed(age <= DETAILED_MOVES ? 700 : 240)],
    )
  }
  const reported = (maxChars: number) => `${line}\n${quoted(report.join('\n'), maxChars)}`.trim()
  return entry([ranked, reported(500)], [Math.max(ranked, RANK.extra + age / 100), reported(1_200)])
}

/** What Claude said and called since the request, or since the notes where those are older. */
export function movesSection({ facts, notes }: SessionRecord): Section {
  const notesSeq = notes?.seq ?? Number.POSITIVE_INFINITY
  const sinceSeq = Math.min(notesSeq, currentOf(facts)[0]?.seq ?? 0)
  const moves = facts.moves.filter(
    ({ seq, text }) =>
      seq > sinceSeq && (seq !== facts.said?.seq || facts.turn === 'running') && !BOOKKEEPING.test(text),
  )
  const isAlike = (a: Move, b?: Move) => a.text === b?.text && a.kind === b.kind && a.detail === b.detail
  const distinct = moves.filter((move, at) => !isAlike(move, moves[at + 1]))
  const entries = distinct.map((move, at, all) => moveEntry(move, at, all, notesSeq))
  const firstLate = distinct.findIndex(({ seq }) => seq > notesSeq)
  if (firstLate >= 0) entries.splice(firstLate, 0, entry([RANK.needed + 0.5, 'After the notes:']))
  return { title: "## Claude's last steps, oldest first", entries, noun: 'earlier steps' }
}

export function questionEntries({ unanswered }: Facts): readonly Entry[] {
  if (unanswered === undefined) return []
  const title =
    'Unanswered: Claude asked this. Only a message from the user outside this note can answer it; without one, do nothing that depends on it.'
  return [
    entry(
      [RANK.vital, `${title}\n${quoted(unanswered, 400)}`],
      [RANK.needed, `${title}\n${quoted(unanswered, 2_000)}`],
    ),
  ]
}

/** The request in hand and Claude's latest words on it. */
export function exchangeEntries(record: SessionRecord): readonly Entry[] {
  const { said, turn } = record.facts
  const last = (maxChars: number) => (said ? `Claude's latest words:\n${quoted(said.text, maxChars)}` : '')
  const latest = entry(
    [RANK.vital + 0.7, last(300)],
    [RANK.needed, last(turn === 'running' ? 1_200 : 4_000)],
    [RANK.extra, last(6_000)],
  )
  return [...currentOf(record.facts).flatMap((message) => currentEntries(message, record)), ...(said ? [latest] : [])]
}

export function nowSection(record: SessionRecord): Section {
  const { facts } = record
  const isWaiting = facts.unanswered !== undefined && (facts.turn === 'running' || facts.turn === 'answer')
  const isFresh = facts.turn === 'running' && (facts.moves.at(-1)?.seq ?? 0) < (facts.messages.at(-1)?.seq ?? 0)
  const unfinished = isFresh
    ? "The user's last message has just arrived, and is yet to be acted on."
    : TURNS[facts.turn]
  const state = isWaiting ? 'A question to the user is open.' : unfinished
  const lead = facts.messages.length > 0 ? [entry([RANK.vital, state])] : []
  return { title: '## Now', entries: [...lead, ...exchangeEntries(record), ...questionEntries(facts)] }
}

/** What code saw done between a message and the next. */
function outcomeOf({ deeds, messages }: Facts, message: Message): string {
  const nextSeq = messages.find(({ seq }) => seq > message.seq)?.seq ?? Number.POSITIVE_INFINITY
  const done = deeds.filter(({ seq, outcome }) => seq > message.seq && seq < nextSeq && outcome === 'done')
  const commits = done.filter(({ kind }) => kind === 'commit').length
  const parts = Object.entries({ commit: commits, 'outside action': done.length - commits }).flatMap(([noun, count]) =>
    count > 0 ? [counted(count, noun)] : [],
  )
  if (message.state === 'open') return '\n(not answered yet)'
  return parts.length > 0 ? `\n(done then: ${parts.join(', ')})` : ''
}

const isRepeatedLater = ({ messages }: Facts, { seq, text }: Message) =>
  text.length > 3 * TERSE_CHARS && messages.some((other) => other.seq > seq && other.text === text)

export function earlierSection(record: SessionRecord): Section {
  const { facts } = record
  const current = currentOf(facts)
  const entries = facts.messages
    .filter((message) => !current.includes(message) && !isRepeatedLater(facts, message))
    .map((message, at, all) => {
      const [age, outcome] = [byAge(at, all), outcomeOf(facts, message)]
      const [prior, picked, isRecent] = [priorTo(message), pickedBy(message), all.length - at <= 3]
      const asked = message.text.length < TERSE_CHARS / 2 ? closingQuestion(prior) : ''
      const needed = picked || asked || (message.text.length < BARE_CHARS ? prior : '')
      const form = (rank: number, textChars: number, about: string, aboutChars: number): Form => [
        rank,
        () => labelled('Claude', about, aboutChars) + words(message, record, textChars) + outcome,
      ]
      // The first messages set the limits, so the middle goes first.
      return entry(
        form(RANK.needed + 0.2 + Math.min(age, at / 100) / 2, 330, '', 0),
        form(RANK.useful + 0.5 + age / 2, 800, needed, picked ? (isRecent ? 3_000 : 600) : 140),
        form(RANK.extra + 0.1 + age, 3_000, picked || prior, picked ? 3_000 : isRecent ? 900 : 300),
      )
    })
  const title =
    '## Earlier messages, oldest first\nClaude answered after these: they are not new requests. Limits and preferences in them still bind, and the newer outranks the older.'
  return { title, entries, noun: 'earlier messages', dropped: facts.dropped.messages }
}
