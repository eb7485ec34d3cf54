import type { CommandSpec, EngineInterface } from 'claude-code'
import { choiceOf, sentFixOf } from '../core/habits/choice.ts'
import { MAX_FIX_CHARS } from '../core/habits/habits.ts'
import { inForce } from '../core/rules/learned.ts'
import { offersOf } from '../core/rules/offers.ts'
import { code } from '../core/text.ts'
import { debugText } from './debug.ts'
import { showDemo, togglePane } from './drawing.ts'
import { checkNow } from './judges.ts'
import { answerRecordVerb } from './record-verbs.ts'
import { answerRules } from './rules.ts'
import { search } from './search.ts'
import { dispatch, type Session } from './session.ts'
import { syncNow } from './sync.ts'

export const SAVER: CommandSpec = {
  name: 'saver',
  description: "Show longhaul's pane, decide a card, or use the record",
  argumentHint: '[fix | ignore | check | rules | carry | pin | save | resume | list | search | help]',
  immediate: true,
}

const HELP = `/saver shows or hides the pane. After it:
Cards
  fix [n] [text]        send card n's fix, or your own words
  ignore [n]            drop card n for this session
  withdraw [n]          take back card n's fix
  check                 have a model look for waste now
Rules
  rules                 list the proposed rules
  write n [form]        preview rule n; again to write it
  try n, skip n         use it for this session only, or drop it
  undo n                take back what was written
Record
  carry                 show what would be carried now
  pin <text>, unpin n   make something survive, or stop
  save <task>           [-d decision]... [-s status] [-i id] [--no-md]
  resume [id]           give Claude an earlier record
  score [id]            grade a record's health
  list [-n N] [--all]   list the records
  search <words>        search them; --all for every project
  forget <id>           delete one
  sync                  exchange records with your other machines
Other
  reset                 clear this session's ledger, cards and fixes
  debug, demo           print the state, or show sample cards`

async function fix($: EngineInterface, session: Session, args: string): Promise<string> {
  const choice = choiceOf(args, session.state.habits.cards, session.state.pane)
  if ('refusal' in choice) return choice.refusal
  const { card, text } = choice
  if (text.length > MAX_FIX_CHARS)
    return `A fix holds at most ${MAX_FIX_CHARS} characters; this one has ${text.length}.`
  await dispatch($, session, { kind: 'fix', card: card.number, text })
  return `Fix ${card.number} sent: ${text || card.fix}`
}

async function ignore($: EngineInterface, session: Session, args: string, choose: typeof choiceOf): Promise<string> {
  const choice = choose(args, session.state.habits.cards, session.state.pane)
  if ('refusal' in choice) return choice.refusal
  const { card, text } = choice
  if (text !== '') return `Give one card's number, not ${code(args)}.`
  await dispatch($, session, { kind: 'ignore', card: card.number })
  if (card.decision.kind !== 'fixed') return `Card ${card.number} ignored.`
  const rule = inForce(session.state.rules.learned).find(({ subject }) => subject === card.habit)
  const label = offersOf(session.state).find(({ subject }) => subject === card.habit)?.label
  const stays = rule ? ` Its rule stays in ${rule.path}; /saver undo ${label} takes it out.` : ''
  return `Fix ${card.number} withdrawn.${stays}`
}

/** Undefined where the pane is the answer. */
export async function answerSaver(
  $: EngineInterface,
  session: Session,
  verb: string,
  args: string,
): Promise<string | undefined> {
  switch (verb) {
    case '':
      return void (await togglePane($))
    case 'demo':
      return void (await showDemo($))
    case 'fix':
      return fix($, session, args)
    case 'ignore':
      return ignore($, session, args, choiceOf)
    case 'withdraw':
      return ignore($, session, args, sentFixOf)
    case 'check':
      return checkNow($, session)
    case 'rules':
    case 'write':
    case 'try':
    case 'skip':
    case 'undo':
      return answerRules($, session, verb, args)
    case 'carry':
    case 'pin':
    case 'unpin':
    case 'save':
    case 'resume':
    case 'score':
    case 'list':
    case 'forget':
      return answerRecordVerb($, session, verb, args)
    case 'search':
      return search($, session, args)
    case 'sync':
      return syncNow($, session)
    case 'reset':
      await dispatch($, session, { kind: 'reset' })
      return "This session's ledger, cards, fixes and tries are cleared. Written rules, learned patterns and the record stay."
    case 'debug':
      return debugText(session)
    case 'help':
      return HELP
    default:
      return `${code(verb)} is no /saver command. /saver help lists them.`
  }
}
