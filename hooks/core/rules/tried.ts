import { appended, renewed } from '../bounded.ts'
import type { Emit } from '../effect.ts'
import { standingFixes } from '../habits/card.ts'
import { MAIN } from '../ledger/event.ts'
import { loopOf, runningAgents } from '../ledger/loop.ts'
import type { State } from '../state.ts'
import type { Wording } from './draft.ts'
import { bulletOf } from './edits/markdown.ts'

/** The rules that this session follows without a file, and the contexts that have heard them. */
export type Tried = { rules: readonly Wording[]; told: readonly string[] }

type Slices = Pick<State, 'ledger' | 'habits'>

export const NONE_TRIED: Tried = { rules: [], told: [] }

const MAX_RULES = 20
const MAX_TOLD = 64

const contextOf = (loop: string, { ledger }: Slices) => `${loop} ${loopOf(ledger.loops, loop).epoch}`

const runningLoops = ({ ledger }: Slices) => [MAIN, ...runningAgents(ledger.loops).map(({ id }) => id)]

/** A rule that is also a card's fix reaches Claude as that. */
function tell(loops: readonly string[], lead: string, rules: readonly Wording[], { habits }: Slices, emit: Emit): void {
  const fixes = standingFixes(habits.cards)
  const bullets = rules.filter(({ text }) => !fixes.includes(text)).map(({ text }) => bulletOf(text))
  if (bullets.length > 0) for (const loop of loops) emit({ kind: 'tell', loop, text: [lead, ...bullets].join('\n') })
}

const FOLLOW = 'Rules that the user chose in longhaul. Follow them for the rest of this work:'

export function withoutTried(tried: Tried, isDropped: (rule: Wording) => boolean, now: Slices, emit: Emit): Tried {
  if (!tried.rules.some(isDropped)) return tried
  tell(runningLoops(now), 'The user withdrew these rules:', tried.rules.filter(isDropped), now, emit)
  return { ...tried, rules: tried.rules.filter((rule) => !isDropped(rule)) }
}

/** Tells every running loop of `rule`, in place of an earlier wording. */
export function withTried(tried: Tried, rule: Wording, now: Slices, emit: Emit): Tried {
  const isSame = ({ subject }: Wording) => subject === rule.subject
  if (tried.rules.find(isSame)?.text === rule.text) return tried
  const rules = renewed(withoutTried(tried, isSame, now, emit).rules, rule, isSame, MAX_RULES)
  const loops = runningLoops(now)
  for (const loop of loops) tell([loop], FOLLOW, tried.told.includes(contextOf(loop, now)) ? [rule] : rules, now, emit)
  return { rules, told: loops.map((loop) => contextOf(loop, now)) }
}

/** Takes up the rules that were `kept` for this conversation. Its next prompt or call tells them. */
export function withKept(tried: Tried, kept: readonly Wording[]): Tried {
  const lacking = kept.filter(({ subject }) => !tried.rules.some((rule) => rule.subject === subject))
  return lacking.length === 0 ? tried : { rules: appended(lacking, tried.rules, MAX_RULES), told: [] }
}

/** Tells a loop the rules that it lacks: a new agent's, or one whose context was reset. */
export function toldIn(tried: Tried, loop: string, now: Slices, emit: Emit): Tried {
  if (tried.rules.length === 0 || tried.told.includes(contextOf(loop, now))) return tried
  tell([loop], FOLLOW, tried.rules, now, emit)
  return { ...tried, told: appended(tried.told, [contextOf(loop, now)], MAX_TOLD) }
}
