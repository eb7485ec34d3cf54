import { appended } from '../bounded.ts'
import type { Emit } from '../effect.ts'
import type { Event } from '../event.ts'
import type { Call } from '../ledger/call.ts'
import { MAIN } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { State } from '../state.ts'
import type { Form, Wording } from './draft.ts'
import { inForce, type Learned, NOTHING_LEARNED } from './learned.ts'
import type { Lesson } from './lesson.ts'
import type { Preview } from './preview.ts'
import { hasTyped, type Slip, slipsAfter } from './stumbles.ts'
import { lessonOf } from './taught.ts'
import { NONE_TRIED, type Tried, toldIn, withKept, withoutTried, withTried } from './tried.ts'

export type Rules = {
  /** When the session's first prompt came; 0 until then. */
  startMs: number
  slips: readonly Slip[]
  /** The subjects of the written rules whose command Claude has used. */
  followed: readonly string[]
  learned: Learned
  /** Every learned subject, in the order met. `r1` is the first for the whole session. */
  subjects: readonly string[]
  tried: Tried
  /** What the user was last shown, and so the only thing that Write can write. */
  preview?: Preview
}

/** `show` only previews. So does `write`, unless that very preview is open. `text` is the user's rewording. */
export type Wish = { verb: 'show' | 'write' | 'try' | 'skip' | 'undo'; subject: string; form?: Form; text?: string }

export type RuleEvent =
  | { kind: 'rule-wished'; wish: Wish }
  | { kind: 'rule-previewed'; preview?: Preview }
  | { kind: 'rule-tried'; rule: Wording }
  | { kind: 'rule-dropped'; subject: string }
  /** `tried` is what was kept for this very conversation. */
  | { kind: 'rules-learned'; learned: Learned; tried?: readonly Wording[] }

export type RuleEffect = { kind: 'rule' } & (
  | { task: 'load' }
  | { task: 'keep'; lesson: Lesson }
  | { task: 'grant'; wish: Wish }
)

export const NO_RULES: Rules = {
  startMs: 0,
  slips: [],
  followed: [],
  learned: NOTHING_LEARNED,
  subjects: [],
  tried: NONE_TRIED,
}

const MAX_SUBJECTS = 1_000

function afterCall(rules: Rules, call: Call, ledger: Ledger): Rules {
  const slips = slipsAfter(rules.slips, call, ledger)
  const used = rules.learned.written.find(
    ({ subject, right }) => right !== undefined && hasTyped(call, right) && !rules.followed.includes(subject),
  )
  if (used) return { ...rules, slips, followed: appended(rules.followed, [used.subject], MAX_SUBJECTS) }
  return slips === rules.slips ? rules : { ...rules, slips }
}

function withLearned(rules: Rules, learned: Learned): Rules {
  const met = [...learned.written, ...learned.patterns, ...learned.skipped].map(({ subject }) => subject)
  return { ...rules, learned, subjects: [...new Set([...rules.subjects, ...met])].slice(0, MAX_SUBJECTS) }
}

const withTriedAs = (rules: Rules, tried: Tried) => (tried === rules.tried ? rules : { ...rules, tried })

/** Ends the tries that `isEnded` picks. A written rule is no try, and only Undo ends it. */
function ended(before: State, isEnded: (rule: Wording) => boolean, emit: Emit): Rules {
  const { rules } = before
  const isWritten = (rule: Wording) => inForce(rules.learned).some(({ subject }) => subject === rule.subject)
  const tried = withoutTried(rules.tried, (rule) => isEnded(rule) && !isWritten(rule), before, emit)
  return { ...rules, preview: undefined, tried }
}

function afterEvent(before: State, event: Event, after: Pick<State, 'ledger' | 'habits'>, emit: Emit): Rules {
  const { rules } = before
  switch (event.kind) {
    case 'opened':
      emit({ kind: 'rule', task: 'load' })
      return { ...rules, tried: { ...rules.tried, told: [] } }
    case 'prompt': {
      const begun = rules.startMs === 0 ? { ...rules, startMs: event.atMs } : rules
      return withTriedAs(begun, toldIn(rules.tried, event.loop, after, emit))
    }
    case 'call':
      return withTriedAs(rules, toldIn(rules.tried, event.loop, after, emit))
    case 'turn-ended':
      if (event.loop === MAIN) emit({ kind: 'rule', task: 'keep', lesson: lessonOf({ ...after, rules }) })
      return rules
    case 'reset':
      emit({ kind: 'rule', task: 'keep', lesson: lessonOf(before) })
      return ended(before, () => true, emit)
    case 'ignore': {
      const card = before.habits.cards.find(({ number }) => number === event.card)
      return ended(before, ({ subject }) => card?.decision.kind === 'fixed' && subject === card.habit, emit)
    }
    case 'rules-learned':
      return withTriedAs(withLearned(rules, event.learned), withKept(rules.tried, event.tried ?? []))
    case 'rule-wished':
      emit({ kind: 'rule', task: 'grant', wish: event.wish })
      return rules
    case 'rule-previewed':
      return { ...rules, preview: event.preview }
    case 'rule-tried':
      return withTriedAs(rules, withTried(rules.tried, event.rule, after, emit))
    case 'rule-dropped':
      return withTriedAs(
        rules,
        withoutTried(rules.tried, ({ subject }) => subject === event.subject, after, emit),
      )
    case 'pane-turned':
    case 'fix':
      return rules.preview ? { ...rules, preview: undefined } : rules
    default:
      return rules
  }
}

/** `before` is the State ahead of `event`, and `after` holds the other slices after it. */
export function reduceRules(before: State, event: Event, after: Pick<State, 'ledger' | 'habits'>, emit: Emit): Rules {
  const [rules, { ledger }] = [afterEvent(before, event, after, emit), after]
  if (rules.tried.rules !== before.rules.tried.rules)
    emit({ kind: 'rule', task: 'keep', lesson: lessonOf({ ...after, rules }) })
  if (ledger.entered === before.ledger.entered) return rules
  return ledger.entered.reduce((next, call) => afterCall(next, call, ledger), rules)
}
