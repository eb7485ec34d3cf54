import { counted, inDollars, inTime, inTokens } from '../amounts.ts'
import { stringOf } from '../fields.ts'
import type { Judge } from '../habits/card.ts'
import type { Call } from '../ledger/call.ts'
import { MAIN } from '../ledger/event.ts'
import type { Totals } from '../ledger/totals.ts'
import { abridged, defused } from '../record/quote.ts'
import type { State } from '../state.ts'
import { oneLine, phrase } from '../text.ts'
import { callExhibit, type Exhibit, planExhibits, timelineOf } from './exhibits.ts'

/** What a judge reads, in place of the conversation. Row `n` of `text` is `exhibits[n - 1]`. */
export type Digest = { text: string; exhibits: readonly Exhibit[] }

const MESSAGES = { first: 2, last: 5, chars: 360 }
const MAX_INSTRUCTION_CHARS = 700
const MAX_CARDS = 12
const MAX_TODOS = 10
const MAX_CALL_ROWS = 90
const MAX_ROWS_CHARS = 7_000
const MIN_ROWS: Record<Judge, number> = { 'habit judge': 6, 'process judge': 2 }

const section = (title: string, lines: readonly string[]) =>
  lines.length === 0 ? [] : [[`## ${title}`, ...lines].join('\n')]

const words = (text: string, maxChars: number) => oneLine(abridged(text, maxChars))

const shares = (sums: Totals['ms'], inUnits: (amount: number) => string) =>
  Object.entries(sums)
    .filter(([, amount]) => amount >= 1_000)
    .sort(([, a], [, b]) => b - a)
    .map(([purpose, amount]) => `${purpose} ${inUnits(amount)}`)
    .join(', ') || 'next to none'

function background({ carry: { facts }, habits, ledger: { totals, loops, instructions } }: State): readonly string[] {
  const messages = facts.messages.filter((_, at) => at < MESSAGES.first || at >= facts.messages.length - MESSAGES.last)
  const rules = [habits.suspicions.orders.written.join('. '), instructions].filter((text) => text.trim() !== '')
  const todos = facts.todos.filter(({ status }) => status !== 'completed').slice(0, MAX_TODOS)
  return [
    ...section(
      "The owner's first and latest messages",
      messages.map(({ text }) => `> ${words(text, MESSAGES.chars)}`),
    ),
    ...section(
      "From the project's instructions",
      rules.map((text) => `| ${words(text, MAX_INSTRUCTION_CHARS)}`),
    ),
    ...section(
      'Still to do',
      todos.map(({ text }) => `| ${phrase(text, 80)}`),
    ),
    ...section('The session so far', [
      `${counted(totals.turns, 'turn')}, ${counted(totals.calls, 'call')}, ${counted(totals.agents, 'agent')}; the main loop runs on ${loops.main.model || 'an unknown model'}`,
      `Cost: ${totals.models.map(({ model, usd }) => `${model} ${inDollars(usd)}`).join(', ') || 'none'}`,
      `Time: ${shares(totals.ms, inTime)}`,
      `Context, in tokens: ${shares(totals.tokens, inTokens)}`,
    ]),
    ...section(
      'Cards so far',
      habits.cards.slice(-MAX_CARDS).map(({ habit, title }) => `| ${habit}: ${phrase(title, 100)}`),
    ),
  ]
}

/** The newest of `exhibits` that fit. */
function newest(exhibits: readonly Exhibit[]): readonly Exhibit[] {
  let chars = 0
  const lastLeftOut = exhibits.findLastIndex(({ text }) => {
    chars += text.length
    return chars > MAX_ROWS_CHARS
  })
  return exhibits.slice(lastLeftOut + 1)
}

/** What came between a main-loop call and the one before it, which may be the reason for it. */
function breaksBefore(call: Call, last: Call | undefined, { carry, ledger }: State): readonly string[] {
  if (call.loop !== MAIN || !last) return []
  const prompt = carry.facts.messages.filter(({ via }) => via === 'prompt').at(call.turn - ledger.loops.main.turn - 1)
  return [
    ...(call.epoch === last.epoch ? [] : ['(the context was reset)']),
    ...(call.turn === last.turn ? [] : [`> ${words(prompt?.text ?? '…', 100)}`]),
  ]
}

function habitRows(state: State): Digest {
  const { ledger } = state
  const ran = ledger.calls.filter(({ outcome }) => outcome !== 'skipped').slice(-MAX_CALL_ROWS)
  const exhibits = newest(ran.map((call) => callExhibit(call, ledger)))
  const calls = ran.slice(ran.length - exhibits.length)
  const loops = [...new Set([MAIN, ...calls.map(({ loop }) => loop)])]
  const lines = calls.flatMap((call, index) => {
    const last = calls.slice(0, index).findLast(({ loop }) => loop === call.loop)
    const who = call.loop === MAIN ? '' : ` (agent ${loops.indexOf(call.loop)})`
    const mark = last?.request.seq === call.request.seq ? '+' : ''
    return [...breaksBefore(call, last, state), `${index + 1}${mark}${who} | ${exhibits[index]?.text}`]
  })
  return { text: section('The latest calls ("+": in the same request as the one before)', lines).join(''), exhibits }
}

function processRows({ carry, judges, ledger }: State, atMs: number): Digest {
  const isRunning = ledger.tasks.some(({ kind }) => kind === 'workflow')
  const launch = isRunning ? judges.landmarks.findLast(({ act }) => act.kind === 'workflow') : undefined
  const parts = [
    ['The approved plan', planExhibits(carry.facts.plan?.text ?? '', atMs)],
    ["The running workflow's script", planExhibits(stringOf(launch?.input.script), atMs)],
    [
      'Agents, merges, checks, commits and slow calls, in order (edits and reads between them are left out)',
      newest(timelineOf(judges.landmarks, ledger)),
    ],
  ] as const
  const exhibits = parts.flatMap(([, rows]) => rows)
  const numbered = (row: Exhibit) => `${exhibits.indexOf(row) + 1} | ${row.text}`
  return { text: parts.flatMap(([title, rows]) => section(title, rows.map(numbered))).join('\n\n'), exhibits }
}

/** Masked and bounded, with each outside text on one marked line. Undefined when there is too little to judge. */
export function digestOf(judge: Judge, state: State, atMs: number): Digest | undefined {
  const { text, exhibits } = judge === 'habit judge' ? habitRows(state) : processRows(state, atMs)
  if (exhibits.length < MIN_ROWS[judge]) return undefined
  return { text: defused([...background(state), text].join('\n\n')), exhibits }
}
