import type { Card } from '../habits/card.ts'
import { commandOf, stepsIn } from '../habits/detectors/steps.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { State } from '../state.ts'
import type { Form, Wording } from './draft.ts'
import type { Standing } from './learned.ts'
import { isWorthARule, type Pattern } from './patterns.ts'

/** A rule as the user meets it. `label` is its fixed card's number, else `r1`, `r2`… */
export type Offer = Wording & {
  label: string
  status: 'open' | 'tried' | 'written' | 'skipped'
  card?: Card
  pattern?: Pattern
  /** Oldest first, at most one in each form. */
  written: readonly Standing[]
}

const MAX_COMMANDS = 5
/** Every request carries CLAUDE.md, and a skill only once it is needed. */
const MAX_STANDING = { chars: 500, lines: 3 }
/** No wildcard, quote, substitution or operator can be in it. */
const EXACT = /^[\w@+=:,./ -]{1,120}$/
const RISKY = /\b(?:sudo|doas|rm|clean\w*|deploy|publish|release|install|drop|reset|force|fix|write)\b/i

/** The checks that `text` names and that Claude ran, exactly so, at the project's root in this session. */
export function allowableIn(text: string, { calls, root }: Ledger): readonly string[] {
  const ran = calls
    .filter(({ outcome }) => outcome !== 'skipped')
    .flatMap((call) => stepsIn(call).filter((step) => commandOf(call).startsWith(step.text)))
    .filter(({ role, dir }) => role === 'check' && dir === root)
    .map((step) => step.text)
  const isSafe = (command: string) => EXACT.test(command) && !RISKY.test(command)
  return [...new Set(ran)].filter((each) => isSafe(each) && text.includes(`\`${each}\``)).slice(0, MAX_COMMANDS)
}

/** The forms that make sense for a rule, the best first. */
export function formsOf({ subject, text, card, pattern }: Offer, ledger: Ledger): readonly Form[] {
  const isLong = text.length > MAX_STANDING.chars || text.split('\n').length > MAX_STANDING.lines
  const isAboutAgents = subject === 'fan-out' || card?.source || card?.tally.evidence.some((call) => call.isInAgent)
  const prose: Form[] = pattern?.kind === 'stumble' ? ['claude-md'] : ['claude-md', 'skill']
  if (isLong) prose.reverse()
  if (isAboutAgents) prose.push('agent')
  return allowableIn(text, ledger).length > 0 ? [...prose, 'permission'] : prose
}

function offerOf(subject: string, { habits, rules }: State): Offer | undefined {
  const isIt = (each: { subject: string }) => each.subject === subject
  const own = habits.cards.find(({ habit }) => habit === subject)
  const fix = own?.decision.kind === 'fixed' ? own.decision : undefined
  const [tried, pattern] = [rules.tried.rules.find(isIt), rules.learned.patterns.find(isIt)]
  const written = rules.learned.written.filter(isIt)
  // Fixing a habit anew brings back a rule that an earlier session skipped.
  const skipped = rules.learned.skipped.find((each) => isIt(each) && !(fix && each.atMs < rules.startMs))
  const told = written.findLast(({ draft }) => draft.form !== 'permission')
  const recurring = pattern && isWorthARule(pattern) && own?.decision.kind !== 'ignored' ? pattern : undefined
  const text = (tried ?? told ?? fix ?? recurring ?? written[0] ?? skipped)?.text
  if (text === undefined) return undefined
  const label = fix ? `${own?.number}` : `r${rules.subjects.indexOf(subject) + 1}`
  const status = written.length > 0 ? 'written' : tried ? 'tried' : skipped ? 'skipped' : 'open'
  return { subject, text, label, status, card: own, pattern, written }
}

/** This session's fixes, and then what was learned of the project. */
export function offersOf(state: State): readonly Offer[] {
  const fixed = state.habits.cards.filter(({ decision }) => decision.kind === 'fixed').map(({ habit }) => habit)
  return [...new Set([...fixed, ...state.rules.subjects])].flatMap((subject) => offerOf(subject, state) ?? [])
}
