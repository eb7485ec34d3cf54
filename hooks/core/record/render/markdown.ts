import { code } from '../../text.ts'
import { editedSince, unverified } from '../files.ts'
import { defused } from '../quote.ts'
import type { Now, SessionRecord } from '../record.ts'
import { assemble, byAge, type Entry, entry, RANK, type Section } from './assemble.ts'
import { checkoutSection, commitEntries, driftSection, treeEntries } from './checkout.ts'
import { LEGEND, MAX_HANDOFF_CHARS } from './context.ts'
import { earlierSection, exchangeEntries, movesSection, nowSection, questionEntries } from './exchange.ts'
import {
  noteEntries,
  notesCaveat,
  notesSection,
  planSection,
  savedEntries,
  savedSection,
  skillsSection,
  todosSection,
} from './intent.ts'
import { checksSection, deedsSection, editedSection, failuresSection, runningSection, shortPath } from './work.ts'

const MAX_HYGIENE_CHARS = 8_000
const NONE = entry([RANK.vital, 'None recorded.'])

/** One of the format's fixed headings, which is there even when empty. */
const heading = (title: string, entries: readonly Entry[], noun?: string): Section => ({
  title: `## ${title}`,
  entries: entries.length > 0 ? entries : [NONE],
  noun,
})

const nested = (section: Section): Section => ({ ...section, title: `#${section.title}` })

function fileTable(record: SessionRecord): Section {
  const untested = unverified(record.facts)
  const rows = editedSince(record.facts, 0).map((file, at, all) => {
    const path = code(shortPath(record, file.path), 400).replaceAll('|', '\\|')
    return entry([
      RANK.needed + 2 * byAge(at, all),
      `| ${path} | ${untested.includes(file) ? 'Changed, no check since' : 'Changed'} |`,
    ])
  })
  const title = rows.length > 0 ? 'Files in Progress\n| File | Status |\n|---|---|' : 'Files in Progress'
  return heading(title, rows, 'changed files')
}

function file(head: string, sections: readonly Section[], maxChars: number): string {
  const roomChars = maxChars - head.length - 3
  return `${defused(head)}\n\n${assemble(sections, { maxChars: roomChars, smallChars: roomChars / 2 })}\n`
}

/** `.claude/session-summary.md`, under session-summarizer's headings. */
export function summaryFileOf(record: SessionRecord, now: Now): string {
  const { facts, saved, notes, git } = record
  const topic = saved.task ?? notes?.focus ?? facts.messages.at(-1)?.text ?? 'nothing recorded'
  const head = [
    '# Session Summary\n',
    `> Generated: ${new Date(now.atMs).toISOString()}`,
    `> Previous session ended while working on: ${code(topic, 200)}\n`,
    `This is longhaul's note. Below: ${LEGEND} ${notesCaveat(record)}`.trim(),
  ].join('\n')
  const todos = todosSection(record).entries
  const todosThat = (isDone: boolean) => todos.filter((_, at) => (facts.todos[at]?.status === 'completed') === isDone)
  const sections = [
    driftSection(record, now),
    heading('Current Focus', [
      ...savedEntries('Task', [saved.task]),
      ...noteEntries(record, 'focus'),
      ...exchangeEntries(record),
    ]),
    fileTable(record),
    heading('Work in Progress', [
      ...savedEntries('Status', [saved.status]),
      ...noteEntries(record, 'progress'),
      ...todosThat(true),
      ...movesSection(record).entries,
    ]),
    heading(
      'Key Decisions',
      [...savedEntries('Decision', saved.decisions), ...noteEntries(record, 'decisions')],
      'decisions',
    ),
    heading('Recent Commits', commitEntries(git, RANK.needed)),
    heading('Next Steps', [...noteEntries(record, 'next'), ...todosThat(false)], 'next steps'),
    heading('Open Questions / Blockers', [...questionEntries(facts), ...noteEntries(record, 'questions')]),
    heading('Additional Context', [
      ...savedEntries('Pinned', saved.pins),
      ...noteEntries(record, 'findings', 'other'),
      ...treeEntries(record),
    ]),
    ...[skillsSection, runningSection, deedsSection, checksSection, failuresSection, planSection, earlierSection].map(
      (section) => nested(section(record)),
    ),
  ]
  return file(head, sections, MAX_HANDOFF_CHARS)
}

/** `.claude/hygiene.md`: a page that orients whoever opens the project next. */
export function hygieneFileOf(record: SessionRecord, now: Now): string {
  const head = `# Session Context\n\nThis is longhaul's note on ${code(record.id)}, saved ${new Date(record.savedAtMs).toISOString()}. ${LEGEND}`
  const sections = [
    savedSection,
    nowSection,
    notesSection,
    todosSection,
    deedsSection,
    checksSection,
    editedSection,
    checkoutSection,
  ]
  return file(head, [driftSection(record, now), ...sections.map((section) => section(record))], MAX_HYGIENE_CHARS)
}
