import type { EngineInterface, RenderElement, RenderInput } from 'claude-code'
import { counted } from '../core/amounts.ts'
import { usageOf, usdOf } from '../core/ledger/usage.ts'
import { causeOf, code } from '../core/text.ts'
import { isIn, keyOf, type Scope } from '../store/copies.ts'
import type { Found } from '../store/search/find.ts'
import { findByMeaning, type Question } from '../store/search/meaning.ts'
import { type RecordIndex, refreshIndex } from '../store/search/record-index.ts'
import { Results } from '../view/components/results.tsx'
import { resultsText, resultViewOf } from '../view/model/results.ts'
import { answer, dispatch, fault, machineOf, type Session } from './session.ts'

const PANE = { id: 'longhaul-search', title: 'Search', columns: 80, focus: true, closeOnEscape: true } as const
const MAX_RESULTS = 5
const ROWS_PER_RESULT = 5
const MODEL = { model: 'haiku', maxTokens: 300, timeoutMs: 6_000 }
/** How long a search waits for records to be indexed. The rest are indexed behind it. */
const INDEXING_MS = 3_000
const ALL = /(?:^|\s)--all(?=\s|$)/g

let shown: { summary: string; found: readonly Found[] } = { summary: 'Search again with /saver search.', found: [] }
let catchingUp: Promise<unknown> | undefined

/** Indexes every record that is not indexed yet. Never rejects. */
export async function indexRecords($: EngineInterface, session: Session): Promise<void> {
  catchingUp ??= refreshIndex(machineOf(session)).catch((error) => fault($, session, 'indexing records', error))
  await catchingUp
  catchingUp = undefined
}

async function ask($: EngineInterface, session: Session, question: Question): Promise<string | undefined> {
  const { id } = session
  try {
    const reply = await $.model.complete({ ...MODEL, ...question })
    const usd = usdOf(usageOf(reply.usage), reply.model ?? MODEL.model)
    await answer($, session, id, { kind: 'spent', errand: 'search', usd })
    if (reply.isAnswered) return reply.text
    fault($, session, 'searching by meaning', reply.reason)
  } catch (error) {
    fault($, session, 'searching by meaning', error)
  }
}

const gapsIn = ({ waiting, problems }: RecordIndex) => [
  ...(waiting > 0 ? [`Still indexing ${counted(waiting, 'older record')}: search again in a moment.`] : []),
  ...problems.slice(0, 1).map(({ message }) => `${counted(problems.length, 'file')} skipped. ${message}`),
]

/** Answers `/saver search`. Undefined where the pane is the answer. */
export async function search($: EngineInterface, session: Session, args: string): Promise<string | undefined> {
  const words = args.replace(ALL, '').trim()
  if (words === '') return 'Say what to look for: /saver search [--all] <words>'
  const place = words === args.trim() ? await session.whereabouts?.place : undefined
  const scope: Scope = place ? { kind: 'project', place } : { kind: 'all' }
  const [machine, exceptKey, untilMs] = [machineOf(session), keyOf(session.id), Date.now() + INDEXING_MS]
  const index = await refreshIndex(machine, () => Date.now() < untilMs)
  if (index.waiting > 0) void indexRecords($, session)
  const isInScope = isIn(scope)
  const hasRecords = [...index.current.values()].some(([copy]) => copy.key !== exceptKey && isInScope(copy))
  const { found, by } = await findByMeaning(
    machine.store,
    index,
    { words, scope, exceptKey, limit: MAX_RESULTS },
    async (question) => (hasRecords ? ask($, session, question) : undefined),
  )
  const sought = `${code(words, 60)} in ${place ? 'this project' : 'any project'}`
  if (found.length === 0)
    return [`No record matches ${sought}.`, ...(place ? ['--all searches every project.'] : []), ...gapsIn(index)].join(
      ' ',
    )
  const summary = [`Best matches for ${sought}, by ${by === 'words' ? 'words alone' : by}.`, ...gapsIn(index)].join(' ')
  shown = { summary, found }
  const hasScreen = (await $.session.surfaces()).some((surface) => surface !== 'mobile')
  if (!hasScreen || !(await $.ui.open({ ...PANE, rows: 2 + ROWS_PER_RESULT * found.length })).isPlaced)
    return `${summary}\n\n${resultsText(found.map((each) => resultViewOf(each, Date.now())))}`
  $.ui.invalidate('ui.render')
}

/** The record is read again, since it may have been saved or forgotten while the pane was open. */
async function resume($: EngineInterface, session: Session, found?: Found): Promise<void> {
  const record = found && (await machineOf(session).store.load(found.record.id))
  await $.ui.close({ id: PANE.id })
  if (!record) return $.ui.log('That record is no longer there.')
  await dispatch($, session, { kind: 'restored', form: 'whole', record })
  $.ui.log(`Claude gets the record of ${code(resultViewOf(found, Date.now()).title)} with your next message.`)
}

export function drawResults($: EngineInterface, e: RenderInput<'Pane'>, session: Session): RenderElement | undefined {
  if (e.surface === 'mobile' || e.requestId !== PANE.id) return undefined
  const { summary, found } = shown
  const keys = e.props.isFocused ? 'A number resumes, Esc closes.' : 'Ctrl+X Tab, then a number, resumes.'
  return Results({
    ui: $.ui.resolve(e),
    heading: e.surface === 'terminal' && found.length > 0 ? `${summary} ${keys}` : summary,
    views: found.map((each) => resultViewOf(each, Date.now())),
    columns: e.props.bodyColumns,
    resume: (index) => resume($, session, found[index]).catch((error) => $.ui.log(causeOf(error))),
  })
}
