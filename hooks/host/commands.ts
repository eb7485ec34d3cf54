import type { CommandRunInput, CommandRunResult, EngineInterface } from 'claude-code'
import { causeOf } from '../core/text.ts'
import { follow } from './conversation.ts'
import { within } from './patience.ts'
import { answerSaver, SAVER } from './saver.ts'
import { fault, type Session } from './session.ts'
import { answerSweetSpot, SWEET_SPOT } from './sweet-spot.ts'

const ADOPTION_PATIENCE_MS = 5_000
/** A longer reply can wait for the turn's end, where it is drawn in one piece. */
const MAX_LOG_CHARS = 2_000
/** A blank line or a fence, which a log would draw as a line with only the plugin's name. */
const MARKUP_ONLY = /^(?:\s*|~~~)$/

export async function registerCommands($: EngineInterface, session: Session): Promise<void> {
  for (const spec of [SAVER, SWEET_SPOT])
    await $.command.register(spec).catch((error) => fault($, session, `adding /${spec.name}`, error))
}

/** Answers `/saver` and `/sweet-spot`, for the user's eyes only. */
export async function runCommand(
  $: EngineInterface,
  session: Session,
  { command, args: line }: CommandRunInput,
): Promise<CommandRunResult> {
  await follow($, session)
  await within($, ADOPTION_PATIENCE_MS, Promise.all([session.arrival, session.adoption?.done]))
  const [lead = '', word = ''] = /^\s*(\S*)\s*/.exec(line) ?? []
  const [verb, args] = [word.toLowerCase(), line.slice(lead.length).trim()]
  const answering =
    command === SAVER.name ? answerSaver($, session, verb, args) : answerSweetSpot($, session, verb, args)
  const text = await answering.catch(causeOf)
  if (text === undefined) return {}
  // While a turn runs, the host holds a command's reply back until the turn ends; a log line shows at once.
  const isShownNow = session.state.ledger.loops.main.status === 'running' && text.length <= MAX_LOG_CHARS
  if (!isShownNow) return { text, isTextDisplayOnly: true }
  for (const each of text.split('\n')) if (!MARKUP_ONLY.test(each)) $.ui.log(each)
  return {}
}
