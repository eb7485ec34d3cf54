import type { CommandSpec, EngineInterface } from 'claude-code'
import { choiceOf } from '../core/habits/choice.ts'
import { MAX_FIX_CHARS } from '../core/habits/habits.ts'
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
  description: "Show longhaul's pane, or decide a card",
  argumentHint: '[fix [n] [text] | ignore n | help]',
  immediate: true,
}

const HELP = `Commands
/saver                 show or hide the pane
/saver fix [n] [text]  send card n's fix, or your own words
/saver ignore [n]      drop card n for this session
/saver withdraw n      take back card n's fix
/saver reset           clear this session's ledger, cards and fixes
/saver debug           print the session's state
/saver demo            show the pane with sample cards`

async function fix($: EngineInterface, session: Session, args: string): Promise<string> {
  const choice = choiceOf(args, session.state.habits.cards, session.state.pane)
  if ('refusal' in choice) return choice.refusal
  const { card, text } = choice
  if (text.length > MAX_FIX_CHARS)
    return `A fix holds at most ${MAX_FIX_CHARS} characters; this one has ${text.length}.`
  await dispatch($, session, { kind: 'fix', card: card.number, text })
  return `Fix ${card.number} sent: ${text || card.fix}`
}

async function ignore($: EngineInterface, session: Session, args: string): Promise<string> {
  const choice = choiceOf(args, session.state.habits.cards, session.state.pane)
  if ('refusal' in choice) return choice.refusal
  const { card, text } = choice
  if (text !== '') return `Give one card's number, not ${code(args)}.`
  await dispatch($, session, { kind: 'ignore', card: card.number })
  return card.decision.kind === 'fixed' ? `Fix ${card.number} withdrawn.` : `Card ${card.number} ignored.`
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
    case 'withdraw':
      return ignore($, session, args)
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
      return "This session's ledger, cards and fixes are cleared."
    case 'debug':
      return debugText(session)
    case 'help':
      return HELP
    default:
      return `${code(verb)} is no /saver command. /saver help lists them.`
  }
}
