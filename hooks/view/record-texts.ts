import { inTime } from '../core/amounts.ts'
import { baseName } from '../core/paths.ts'
import { healthOf } from '../core/record/health.ts'
import type { SessionRecord } from '../core/record/record.ts'
import { code, oneLine } from '../core/text.ts'
import { cell, cellsOf, cut } from './cells.ts'

const LISTED_BY_DEFAULT = 10
const SHORT_ID_CHARS = 8
const MAX_WHERE_CELLS = 24
const MIN_TOPIC_CELLS = 24
const MIN_TELLING_CELLS = 20

/** A name in full; of a session's id, enough to give to a command. */
export const shortIdOf = ({ id, isNamed }: SessionRecord) => oneLine(isNamed ? id : id.slice(0, SHORT_ID_CHARS))

/** With no task and no notes: the latest prompt that says more than "yes, go on", else the first. */
export function topicOf({ saved, notes, facts }: SessionRecord): string {
  const prompts = facts.messages.filter(({ via }) => via === 'prompt').map(({ text }) => text)
  const telling = prompts.findLast((text) => cellsOf(text.slice(0, 2 * MIN_TELLING_CELLS)) >= MIN_TELLING_CELLS)
  return saved.task ?? notes?.focus ?? telling ?? prompts[0] ?? saved.pins[0] ?? ''
}

export const ageOf = ({ savedAtMs }: SessionRecord, nowMs: number) => `${inTime(Math.max(0, nowMs - savedAtMs))} ago`

/** The value of `list -n`. Throws when it is no count. */
export function listedCountOf(text: string | undefined): number {
  if (text === undefined) return LISTED_BY_DEFAULT
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`-n takes a whole number from 1, not ${code(text)}.`)
  return Number(text)
}

type ListOptions = { scope: 'project' | 'all'; nowMs: number; columns: number; ownId?: string }

/** One aligned row a record: id, age, branch (or folder, across projects) and topic. */
export function listText(
  { records, total }: { records: readonly SessionRecord[]; total: number },
  { scope, nowMs, columns, ownId }: ListOptions,
): string {
  if (total === 0) return scope === 'all' ? 'No records yet.' : 'No records in this project. --all lists every project.'
  const whereOf = ({ place, git }: SessionRecord) => (scope === 'all' ? baseName(place.worktree) : (git?.branch ?? ''))
  const rows = records.map((record) => ({
    lead: [
      shortIdOf(record),
      record.id === ownId ? 'this one' : ageOf(record, nowMs),
      cut(whereOf(record), MAX_WHERE_CELLS),
    ],
    topic: [topicOf(record), record.saved.status].filter(Boolean).join(' · '),
  }))
  const widths = [0, 1, 2].map((at) => Math.max(0, ...rows.map(({ lead }) => cellsOf(lead[at] ?? ''))))
  const lines = rows.map(({ lead, topic }) => {
    const start = lead.map((text, at) => `${cell(text, widths[at] ?? 0)}  `).join('')
    return (start + cut(topic, Math.max(MIN_TOPIC_CELLS, columns - cellsOf(start)))).trimEnd()
  })
  const shown = records.length < total ? `${records.length} of ${total}` : total
  return [`Records in ${scope === 'all' ? 'all projects' : 'this project'} (${shown})`, ...lines].join('\n')
}

export function scoreText(record: SessionRecord, nowMs: number): string {
  const { score, grade, issues } = healthOf(record, { atMs: nowMs })
  const lines = issues.map(({ points, text, tip }) => `${`-${points}`.padStart(4)}  ${text}. ${tip}.`)
  return [`Context health of ${shortIdOf(record)}: ${grade} (${score}/100)`, ...lines].join('\n')
}
