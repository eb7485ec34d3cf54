import type { EngineInterface } from 'claude-code'
import { inTokens } from '../core/amounts.ts'
import { hasFacts } from '../core/carry/carry.ts'
import { handoffOf } from '../core/record/render/context.ts'
import { saveOf } from '../core/saves/save-line.ts'
import { afterPin } from '../core/saves/saved.ts'
import { code, oneLine, tokensOf } from '../core/text.ts'
import { forget } from '../store/forget.ts'
import { findRecord, resolveId } from '../store/lookup.ts'
import { saveNamed } from '../store/named.ts'
import { ageOf, listedCountOf, listText, scoreText, shortIdOf, topicOf } from '../view/record-texts.ts'
import { projectFiles } from './project-file.ts'
import { currentRecord } from './records.ts'
import { answer, dispatch, machineOf, type Session, whereaboutsOf } from './session.ts'

type RecordVerb = 'carry' | 'pin' | 'unpin' | 'save' | 'resume' | 'score' | 'list' | 'forget'

const LIST_COLUMNS = 90

const withProblems = (text: string, problems: readonly Error[]) =>
  [text, ...problems.map(({ message }) => oneLine(message))].join('\n')

function pinsText({ state }: Session): string {
  const lines = state.carry.saved.pins.map((pin, at) => `${at + 1}. ${oneLine(pin)}`)
  return lines.length > 0 ? ['Pinned', ...lines].join('\n') : 'Nothing is pinned. /saver pin <text> pins something.'
}

async function carry($: EngineInterface, session: Session): Promise<string> {
  const record = await currentRecord($, session)
  const { task, pins } = record.saved
  if (!hasFacts(record) && task === undefined && pins.length === 0) return 'Nothing to carry yet.'
  const text = handoffOf(record, { atMs: record.savedAtMs })
  // The host draws a reply as Markdown, which would run Claude's words into the quotation of the user's.
  return `A handover now would carry this, about ${inTokens(tokensOf(text.length))} tokens:\n\n~~~\n${text}\n~~~`
}

async function pin($: EngineInterface, session: Session, text: string): Promise<string> {
  if (text !== '') await dispatch($, session, { kind: 'user-saved', saved: afterPin(session.state.carry.saved, text) })
  return pinsText(session)
}

async function unpin($: EngineInterface, session: Session, args: string): Promise<string> {
  const { saved } = session.state.carry
  const gone = /^\d+$/.test(args) ? saved.pins[Number(args) - 1] : undefined
  if (gone === undefined) return `Give a pin's number: /saver unpin n\n${pinsText(session)}`
  await dispatch($, session, {
    kind: 'user-saved',
    saved: { ...saved, pins: saved.pins.filter((pin) => pin !== gone) },
  })
  return `Unpinned ${code(gone)}.\n${pinsText(session)}`
}

async function save($: EngineInterface, session: Session, args: string): Promise<string> {
  const given = saveOf(args)
  if (given.task === '') return 'Name the task: /saver save <task> [-d decision]... [-s status] [-i id] [--no-md]'
  const base = await currentRecord($, session)
  const { record, report, failure = '' } = await saveNamed(machineOf(session).store, projectFiles($), base, given)
  await answer($, session, base.id, { kind: 'user-saved', saved: record.saved })
  return `${report} ${failure}`.trim()
}

async function resume($: EngineInterface, session: Session, given?: string): Promise<string> {
  const { id } = session
  const place = await whereaboutsOf(session).place
  const { record, problems } = await findRecord(machineOf(session), place, given, id)
  if (record.id === id) return "That is this session's own record. /saver carry shows it."
  await answer($, session, id, { kind: 'restored', form: 'whole', record })
  const which = `${shortIdOf(record)} (${ageOf(record, Date.now())}: ${code(topicOf(record), 60)})`
  return withProblems(`Claude gets ${which} with your next message.`, problems)
}

async function score($: EngineInterface, session: Session, given?: string): Promise<string> {
  if (given === undefined) return scoreText(await currentRecord($, session), Date.now())
  const place = await whereaboutsOf(session).place
  const { record, problems } = await findRecord(machineOf(session), place, given)
  return withProblems(scoreText(record, Date.now()), problems)
}

async function list(session: Session, args: string): Promise<string> {
  const words = args.split(/\s+/)
  const scope = words.includes('--all') ? 'all' : 'project'
  const rest = /^(?:-n ?(\S+))?$/.exec(words.filter((word) => word !== '--all').join(' '))
  if (!rest) return `/saver list takes -n N and --all, not ${code(args)}.`
  const [place, nowMs] = [await whereaboutsOf(session).place, Date.now()]
  const listing = await machineOf(session).store.list({ kind: scope, place }, listedCountOf(rest[1]))
  return withProblems(listText(listing, { scope, nowMs, columns: LIST_COLUMNS, ownId: session.id }), listing.problems)
}

async function forgetRecord(session: Session, given?: string): Promise<string> {
  if (given === undefined) return 'Name the record: /saver forget <id>. /saver list shows the ids.'
  const id = await resolveId(machineOf(session), await whereaboutsOf(session).place, given)
  await forget(machineOf(session), id)
  return `Forgot ${code(id)}.${id === session.id ? " It is this session's, which saves itself again as it goes on." : ''}`
}

/** Rejects with what to tell the user when something is refused. */
export function answerRecordVerb(
  $: EngineInterface,
  session: Session,
  verb: RecordVerb,
  args: string,
): Promise<string> {
  const id = args === '' ? undefined : args
  switch (verb) {
    case 'carry':
      return carry($, session)
    case 'pin':
      return pin($, session, args)
    case 'unpin':
      return unpin($, session, args)
    case 'save':
      return save($, session, args)
    case 'resume':
      return resume($, session, id)
    case 'score':
      return score($, session, id)
    case 'list':
      return list(session, args)
    case 'forget':
      return forgetRecord(session, id)
  }
}
