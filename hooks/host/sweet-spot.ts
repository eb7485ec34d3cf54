import type { CommandSpec, EngineInterface } from 'claude-code'
import { inTokens } from '../core/amounts.ts'
import { OBSTACLES } from '../core/handover/decide.ts'
import { marksOf } from '../core/handover/marks.ts'
import { isUnderWay, momentOf } from '../core/handover/standing.ts'
import { statusOf } from '../core/handover/status.ts'
import { tokensIn } from '../core/setting-values.ts'
import { code } from '../core/text.ts'
import { dispatch, type Session } from './session.ts'
import { survey } from './survey.ts'
import { earlierSessionOf, isArmed } from './swap.ts'

export const SWEET_SPOT: CommandSpec = {
  name: 'sweet-spot',
  description: 'See or steer the handover to a small context',
  argumentHint: '[status | later [50k] | asap | undo | redeliver]',
  immediate: true,
}

const HELP = `Commands
/sweet-spot status       the context, what it costs, and when and why the next handover comes
/sweet-spot later [50k]  move the next handover back
/sweet-spot asap         hand over at the next pause, whatever the context's size
/sweet-spot undo         go back to the session before the last handover
/sweet-spot redeliver    send a message that was held during a handover`

function momentNow({ state: { handover, ledger } }: Session) {
  return momentOf(handover, ledger, ledger.loops.main.status === 'answer' ? 'pause' : 'turn', Date.now())
}

async function status($: EngineInterface, session: Session): Promise<string> {
  await survey($, session, session.id, 'break')
  const { handover, ledger, settings } = session.state
  const text = statusOf(momentNow(session), settings.handover, ledger.loops.main.model)
  if (await isArmed($)) return `${text}\nThe context is replaced ahead of the next request.`
  if (isUnderWay(handover.phase)) return `${text}\nA handover is under way.`
  return handover.phase.kind === 'postponed'
    ? `${text}\nIt waits, because ${OBSTACLES[handover.phase.obstacle]}.`
    : text
}

async function later($: EngineInterface, session: Session, amount: string): Promise<string> {
  const tokens = tokensIn(amount)
  if (amount !== '' && !tokens) return `${code(amount)} is no number of tokens. Write it as 50k or 50000.`
  await dispatch($, session, { kind: 'put-off', tokens })
  return laterText(session)
}

/** Where the next handover comes, once it has been put off. */
export function laterText(session: Session): string {
  const { handover } = session.state.settings
  if (handover.kind !== 'on') return 'Handovers are off.'
  const { dueTokens, brakeTokens } = marksOf(momentNow(session), handover.settings)
  return `The next handover comes at ${inTokens(dueTokens)} tokens${dueTokens >= brakeTokens ? ', the emergency brake' : ''}.`
}

async function asap($: EngineInterface, session: Session): Promise<string> {
  await dispatch($, session, { kind: 'hastened' })
  // This may be that pause, and in the fullscreen layout nothing else tells of it after a command.
  if (session.state.ledger.loops.main.status === 'answer')
    session.background.put({ id: session.id, effect: { kind: 'survey', place: 'pause' } })
  return 'The handover comes at the next pause.'
}

async function undo($: EngineInterface, session: Session): Promise<string> {
  if (earlierSessionOf(session) === undefined) return 'This session did not begin with a handover.'
  if (session.state.ledger.loops.main.status === 'running') return 'Wait for this turn to end, or press Esc, then undo.'
  if (session.state.handover.survey?.surface !== 'terminal')
    return 'Undo works in the terminal. The earlier session is in /resume.'
  await dispatch($, session, { kind: 'undo' })
  return 'Going back to the earlier session.'
}

export async function answerSweetSpot(
  $: EngineInterface,
  session: Session,
  verb: string,
  args: string,
): Promise<string> {
  const { handover, settings } = session.state
  switch (verb) {
    case '':
    case 'status':
      return status($, session)
    case 'later':
      return later($, session, args)
    case 'asap':
      return settings.handover.kind === 'on' ? asap($, session) : status($, session)
    case 'undo':
      return undo($, session)
    case 'redeliver':
      if (handover.held.texts.length === 0) return 'No message is held.'
      await dispatch($, session, { kind: 'redeliver' })
      return isUnderWay(handover.phase)
        ? 'Your message is sent when the handover is over.'
        : 'Sending your held message.'
    case 'help':
      return HELP
    default:
      return `${code(verb)} is no /sweet-spot command. /sweet-spot help lists them.`
  }
}
