import type { CommandRunInput, CommandRunResult, EngineInterface, TurnCompleteInput } from 'claude-code'
import { hasFacts } from '../core/carry/carry.ts'
import { archiveNameOf } from '../core/saves/names.ts'
import { wholeText } from '../core/saves/saved.ts'
import { markedSummaryOf, SUMMARY_FILE } from '../core/saves/summary-file.ts'
import { causeOf, oneLine } from '../core/text.ts'
import { hasPlainFile, writePlainFile } from '../store/project-file.ts'
import { follow } from './conversation.ts'
import { askForNotes } from './notes.ts'
import { projectFiles } from './project-file.ts'
import { currentRecord, keep } from './records.ts'
import { restart } from './restart.ts'
import { dispatch, fault, type Session, whereaboutsOf } from './session.ts'

const ARCHIVE_DIR = '.claude/summaries'
const ARCHIVE = 'Archive it'
const MAX_ARCHIVE_TRIES = 60
const MAX_FOCUS_CHARS = 2_000
const LEADING_WORDS = /^\s*(?:(?:commit|archive)(?:\s+|$)){0,2}/i

/** What conversation `id` asked of /longhaul:summarize. */
type Wish = { id: string; shouldCommit: boolean; shouldArchive: boolean; focus?: string }

/** Set while Claude makes the commit that the summary is to follow. */
let afterCommit: Wish | undefined

function wishOf(id: string, args: string): Wish {
  const [lead = ''] = LEADING_WORDS.exec(args) ?? []
  const rest = args.slice(lead.length)
  const focus = rest === '' ? undefined : wholeText('focus', rest, MAX_FOCUS_CHARS)
  return { id, shouldCommit: /commit/i.test(lead), shouldArchive: /archive/i.test(lead), focus }
}

/** A name that is taken gives way to the next second's. */
async function archive($: EngineInterface, dir: string, text: string): Promise<string> {
  for (let seconds = 0; seconds < MAX_ARCHIVE_TRIES; seconds++) {
    const file = `${ARCHIVE_DIR}/${archiveNameOf(Date.now() + 1_000 * seconds)}`
    const { isSet } = await $.fs.write(`${dir}/${file}`, text, { ifVersion: 0 })
    if (isSet) return `Archived as ${file}.`
  }
  throw new Error('every name for this minute is taken')
}

/** The question rejects when it is dismissed and where nobody can be asked: both mean no. */
function wantsArchive($: EngineInterface): Promise<boolean> {
  const question = `The summary is written. Keep a copy in ${ARCHIVE_DIR}/ too?`
  return $.ui.ask(question, { header: 'Archive', options: [ARCHIVE, 'No'] }).then(
    (choice) => choice === ARCHIVE,
    () => false,
  )
}

async function summarise($: EngineInterface, session: Session, { id, focus, shouldArchive }: Wish): Promise<string> {
  if (!hasFacts(session.state.carry)) return 'Nothing to summarize yet.'
  const notes = await askForNotes($, session, focus)
  if (session.id !== id) return 'No summary was written: the conversation changed meanwhile.'
  if (notes) await dispatch($, session, { kind: 'notes-written', notes })
  const record = await currentRecord($, session)
  await keep(session, record).catch((error) => fault($, session, 'saving the record', error))
  const { dir } = record.place
  const text = markedSummaryOf(record, { atMs: Date.now() })
  await writePlainFile(projectFiles($), `${dir}/${SUMMARY_FILE}`, text)
  const lines = [`Wrote ${SUMMARY_FILE}. /longhaul:restart picks it up in a new session.`]
  if (!notes)
    lines.push(`The model gave no notes, so it holds the facts ${record.notes ? 'and earlier notes' : 'alone'}.`)
  if (shouldArchive || (await wantsArchive($)))
    lines.push(await archive($, dir, text).catch((error) => `Not archived: ${causeOf(error)}`))
  return lines.join('\n')
}

/** Answers /longhaul:summarize and /longhaul:restart. `prompt` sends the command's own text to Claude. */
export async function runSummaryCommand(
  $: EngineInterface,
  session: Session,
  { command, args }: CommandRunInput,
  prompt: () => Promise<CommandRunResult>,
): Promise<CommandRunResult> {
  // A hook that fails is skipped, and the command's text would then have Claude commit unasked.
  try {
    await follow($, session)
    await Promise.all([session.arrival, session.adoption?.done])
    if (command === 'longhaul:restart') return await restart($, session, prompt)
    const wish = wishOf(session.id, args)
    await hasPlainFile(projectFiles($), `${(await whereaboutsOf(session).place).dir}/${SUMMARY_FILE}`)
    if (!wish.shouldCommit) return { text: await summarise($, session, wish), isTextDisplayOnly: true }
    afterCommit = wish
    return await prompt()
  } catch (error) {
    afterCommit = undefined
    return { text: causeOf(error), isTextDisplayOnly: true, exitCode: 1 }
  }
}

/** Writes the summary that waited for Claude's commit. */
export async function summariseAfterTurn($: EngineInterface, session: Session, e: TurnCompleteInput): Promise<void> {
  const wish = afterCommit
  if (!wish || e.agentId !== undefined) return
  afterCommit = undefined
  if (wish.id !== session.id) return
  if (e.reason !== 'answer') return $.ui.log("No summary was written: the commit's turn did not finish.")
  const writing = summarise($, session, wish)
    .catch(causeOf)
    .then((text) => $.ui.log(oneLine(text)))
  // A headless run may exit as soon as its turn ends.
  if (session.state.handover.survey?.surface === 'none') await writing
}
