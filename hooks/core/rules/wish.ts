import type { State } from '../state.ts'
import { code } from '../text.ts'
import { FORMS } from './draft.ts'
import { offersOf } from './offers.ts'
import type { Wish } from './rules.ts'

export const NO_OFFERS = 'There are no rules yet. A fixed card is offered as one, and so is what recurs over sessions.'

function subjectNamed(label: string | undefined, verb: Wish['verb'], state: State): string {
  const [offers, { preview, subjects }] = [offersOf(state), state.rules]
  const card = state.habits.cards.find(({ number }) => `${number}` === label)
  const candidates = offers.filter(({ status }) => (verb === 'undo') === (status !== 'open'))
  const implied = preview?.subject ?? (candidates.length === 1 ? candidates[0]?.subject : undefined)
  const learned = label?.startsWith('r') ? subjects[Number(label.slice(1)) - 1] : undefined
  const subject = label === undefined ? implied : (card?.habit ?? learned)
  if (subject !== undefined && offers.some((offer) => offer.subject === subject)) return subject
  if (card) throw new Error(`Card ${label} is offered as a rule once it is fixed: /saver fix ${label}`)
  if (offers.length === 0) throw new Error(NO_OFFERS)
  const cause = label === undefined ? 'Name a rule' : `There is no rule ${label}`
  throw new Error(`${cause}. The rules are: ${offers.map((offer) => offer.label).join(', ')}.`)
}

/** Reads `[n] [form] [text]`. Without a number: the rule being previewed, else the only one that fits. Throws a refusal. */
export function wishOf(verb: Wish['verb'], args: string, state: State): Wish {
  const [lead = '', label] = /^#?(r?\d+)[.:]?(?:\s+|$)/i.exec(args) ?? []
  const subject = subjectNamed(label?.toLowerCase(), verb, state)
  const rest = args.slice(lead.length)
  if (rest !== '' && (verb === 'skip' || verb === 'undo')) throw new Error(`Give one rule's number, not ${code(args)}.`)
  const [word = ''] = rest.split(/\s/, 1)
  const name = word.replace(/^claude\.?md$/i, 'claude-md')
  const form = verb === 'write' ? FORMS.find((each) => each === name) : undefined
  const text = rest.slice(form ? word.length : 0).trim()
  if (verb === 'write' && !form && /^[\w.-]+$/.test(text))
    throw new Error(`${code(text)} is no form. The forms are: ${FORMS.join(', ')}.`)
  return { verb, subject, form, text: text || undefined }
}
