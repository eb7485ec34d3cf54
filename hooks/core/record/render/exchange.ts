import { counted } from '../../amounts.ts'
import { code } from '../../text.ts'
import { picksFrom } from '../dialogue.ts'
import type { Facts, Message, Move } from '../facts.ts'
import { ending, quoted, spoken } from '../quote.ts'
import type { SessionRecord } from '../record.ts'
import { byAge, type Entry, entry, type Form, RANK, type Section } from './assemble.ts'

/** A message this short leans on what Claude said before it. */
const TERSE_CHARS = 60
const MAX_CURRENT = 4
const LAST_MOVES = 6
const BOOKKEEPING = /^(?:TodoWrite|TaskCreate|TaskUpdate)$/

const TURNS: Readonly<Record<Facts['turn'], string>> = {
  running: 'Claude was in the middle of a turn. Pick up after its last step; do not start over.',
  answer: "Claude had answered, and the next move is the user's. Nothing that it offered is approved yet.",
  aborted: 'The user interrupted the turn. Do not take it up again unless they ask.',
  refusal: 'The turn ended in a refusal.',
  error: 'The turn died in an error, so the request may be unfinished.',
}

/** The open messages, or else the last one. */
function currentOf({ messages }: Facts): readonly Message[] {
  const open = messages.filter(({ state }) => state === 'open')
  return open.length > 0 ? open.slice(-MAX_CURRENT) : messages.slice(-1)
}

/** A message, after `aboutChars` of what it responds to. */
function exchange(message: Message, { notes }: SessionRecord, textChars: number, aboutChars: number): string {
  const { via, about = '', cites, seq } = message
  const late = notes && seq > notes.seq ? ', after the notes' : ''
  const words = spoken(message.text, textChars)
  if (via === 'refusal') return `User, rejecting ${code(about, 100)}${late}:\n${words}`
  if (via === 'choice') return `Claude asked:\n${quoted(about, Math.max(aboutChars, 200))}\nUser${late}:\n${words}`
  const shown = aboutChars > 300 ? about : ending(about, aboutChars + 1)
  const lead = about !== '' && aboutChars > 0 ? `Claude:\n${quoted(shown, aboutChars + 1)}\n` : ''
  const list = cites && aboutChars > 300 ? `Claude, earlier:\n${quoted(cites, aboutChars)}\n` : ''
  return `${list}${lead}User${late}:\n${words}`
}

/** Whether it picks items by number from a list of Claude's. */
const isPicking = ({ text, about = '', cites }: Message) => cites !== undefined || picksFrom(about, text)

function currentEntry(message: Message, record: SessionRecord): Entry {
  const leans = message.text.length < TERSE_CHARS || isPicking(message)
  return entry(
    [RANK.vital, exchange(message, record, 360, leans ? 160 : 0)],
    [RANK.needed, exchange(message, record, 3_000, isPicking(message) ? 6_000 : leans ? 1_200 : 300)],
    [RANK.extra + 0.1, exchange(message, record, 6_000, isPicking(message) ? 6_000 : 2_500)],
  )
}

function moveEntry({ kind, text, seq }: Move, at: number, all: readonly Move[], notesSeq: number): Entry {
  const age = all.length - at
  const rank =
    age <= LAST_MOVES
      ? RANK.needed + 0.5
      : seq > notesSeq
        ? RANK.useful + 0.8
        : RANK.extra + (kind === 'said' ? 0.05 : 0.3)
  const ranked = rank + age / 200
  if (kind === 'said')
    return entry([ranked, quoted(text, 300)], [Math.max(ranked, RANK.extra + age / 100), quoted(text, 800)])
  const [label = '', ...report] = text.split('\n')
  const line = `- ${code(label)}${{ ok: '', failed: ' failed', skipped: ' did not run' }[kind]}`
  return entry([ranked, line], [ranked, report.length > 0 ? `${line}\n${quoted(report.join('\n'), 1_200)}` : ''])
}

/** What Claude said and called since the request, or since the notes where those are older. */
export function movesSection({ facts, notes }: SessionRecord): Section {
  const notesSeq = notes?.seq ?? Number.POSITIVE_INFINITY
  const sinceSeq = Math.min(notesSeq, currentOf(facts)[0]?.seq ?? 0)
  const moves = facts.moves.filter(
    ({ seq, text }) => seq > sinceSeq && seq !== facts.said?.seq && !BOOKKEEPING.test(text),
  )
  const distinct = moves.filter((move, at) => move.text !== moves[at + 1]?.text || move.kind !== moves[at + 1]?.kind)
  const entries = distinct.map((move, at, all) => moveEntry(move, at, all, notesSeq))
  const firstLate = distinct.findIndex(({ seq }) => seq > notesSeq)
  if (firstLate >= 0) entries.splice(firstLate, 0, entry([RANK.needed + 0.5, 'After the notes:']))
  return { title: "## Claude's last steps, oldest first", entries }
}

export function questionEntries({ unanswered }: Facts): readonly Entry[] {
  if (unanswered === undefined) return []
  const title =
    'Unanswered: Claude asked this, and the user has not replied. Assume no answer, and do nothing that depends on one.'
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
  const words = (maxChars: number) => (said ? `Claude's latest words:\n${quoted(said.text, maxChars)}` : '')
  const latest = entry(
    [RANK.vital + 0.7, words(300)],
    [RANK.needed, words(turn === 'running' ? 1_200 : 4_000)],
    [RANK.extra, words(6_000)],
  )
  return [...currentOf(record.facts).map((message) => currentEntry(message, record)), ...(said ? [latest] : [])]
}

export function nowSection(record: SessionRecord): Section {
  const { facts } = record
  const isWaiting = facts.unanswered !== undefined && (facts.turn === 'running' || facts.turn === 'answer')
  const state = isWaiting ? 'A question to the user is open.' : TURNS[facts.turn]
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

export function earlierSection(record: SessionRecord): Section {
  const { facts } = record
  const current = currentOf(facts)
  const entries = facts.messages
    .filter((message) => !current.includes(message))
    .map((message, at, all) => {
      const [age, outcome] = [byAge(at, all), outcomeOf(facts, message)]
      const form = (rank: number, textChars: number, aboutChars: number): Form => [
        rank,
        exchange(message, record, textChars, aboutChars) + outcome,
      ]
      const isRecent = all.length - at <= 3
      const leanChars = message.text.length < TERSE_CHARS / 2 ? 120 : 0
      const aboutChars = isPicking(message) ? (isRecent ? 3_000 : 600) : leanChars
      // The first messages set the limits, so the middle goes first.
      return entry(
        form(RANK.needed + 0.2 + Math.min(age, at / 100) / 2, 330, 0),
        form(RANK.useful + 0.5 + age / 2, 800, aboutChars),
        form(RANK.extra + 0.1 + age, 3_000, Math.max(aboutChars, isRecent ? 900 : 200)),
      )
    })
  const title =
    '## Earlier messages, oldest first\nClaude answered after these: they are not new requests. Limits and preferences in them still bind, and the newer outranks the older.'
  return { title, entries, noun: 'earlier messages', dropped: facts.dropped.messages }
}
