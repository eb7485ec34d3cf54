import { counted } from '../../amounts.ts'
import { standingFixes } from '../../habits/card.ts'
import { code, phrase } from '../../text.ts'
import { editedSince } from '../files.ts'
import { MAX_FREE_CHARS, type Part } from '../notes.ts'
import { quoted, spoken } from '../quote.ts'
import type { SessionRecord } from '../record.ts'
import { byAge, type Entry, entry, RANK, type Section } from './assemble.ts'

/** After this many more messages, only what notes learned and decided is still worth reading. */
const STALE_MESSAGES = 5
const LASTING: readonly Part[] = ['findings', 'decisions', 'other']
const LABELS: Readonly<Record<Part, string>> = {
  focus: 'Focus',
  next: 'Next steps',
  progress: 'Progress',
  questions: 'Open questions',
  findings: 'Findings',
  decisions: 'Decisions',
  other: 'Notes',
}

const since = <T extends { seq: number }>(list: readonly T[], seq: number) => list.filter((each) => each.seq > seq)

export function noteEntries({ notes, facts }: SessionRecord, ...parts: readonly Part[]): readonly Entry[] {
  if (!notes) return []
  const isStale = since(facts.messages, notes.seq).length >= STALE_MESSAGES
  return parts.flatMap((part) => {
    const text = notes[part]
    if (text === undefined || (isStale && !LASTING.includes(part))) return []
    const label = part === 'next' && facts.unanswered ? 'Next steps, subject to the open question' : LABELS[part]
    const rank = part === 'focus' || part === 'next' ? RANK.vital + 0.4 : RANK.needed
    return [
      entry(
        [rank, `${label}:\n${quoted(text, 300)}`],
        [RANK.needed + 0.4, `${label}:\n${quoted(text, MAX_FREE_CHARS)}`],
      ),
    ]
  })
}

/** What the notes cannot know; empty when nothing has happened since. */
export function notesCaveat({ notes, facts }: SessionRecord): string {
  if (!notes || notes.seq >= facts.seq) return ''
  const counts = {
    'user message': since(facts.messages, notes.seq).length,
    'edited file': editedSince(facts, notes.seq).length,
    check: since(facts.checks, notes.seq).length,
    commit: since(facts.deeds, notes.seq).filter(({ kind }) => kind === 'commit').length,
    'outside action': since(facts.deeds, notes.seq).filter(({ kind }) => kind === 'outside').length,
  }
  const news = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? [counted(count, noun)] : []))
  return `Work went on after the notes were written${news.length > 0 ? ` (${news.join(', ')})` : ''}. Some next steps may be done or overruled: the rest of this record is newer.`
}

export const notesSection = (record: SessionRecord): Section => ({
  title: `## Claude's notes\n${notesCaveat(record)}`.trim(),
  entries: noteEntries(record, 'focus', 'next', 'progress', 'questions', 'findings', 'decisions', 'other'),
  noun: 'notes',
})

export const savedEntries = (label: string, texts: readonly (string | undefined)[]): readonly Entry[] =>
  texts.flatMap((text) =>
    text
      ? [
          entry(
            [RANK.vital + 0.2, `${label}:\n${spoken(text, 400)}`],
            [RANK.vital + 0.8, `${label}:\n${spoken(text, 4_000)}`],
          ),
        ]
      : [],
  )

export const savedSection = ({ saved }: SessionRecord): Section => ({
  title: '## Saved by the user',
  entries: [
    ...savedEntries('Pinned', saved.pins),
    ...savedEntries('Task', [saved.task]),
    ...savedEntries('Status', [saved.status]),
    ...savedEntries('Decision', saved.decisions),
  ],
  noun: 'saved items',
})

export const fixesSection = ({ cards }: SessionRecord): Section => ({
  title: '## Standing fixes, which the user accepted',
  entries: standingFixes(cards).map((fix) => entry([RANK.vital + 0.3, `- ${phrase(fix, 2_000)}`])),
  noun: 'fixes',
})

export const skillsSection = ({ facts }: SessionRecord): Section => ({
  title: '## Skills in use\nTheir text is gone. Load each again with the Skill tool before more work that it governs.',
  entries: facts.skills.map((name) => entry([RANK.needed, `- ${code(name)}`])),
  noun: 'skills',
})

export function todosSection({ facts }: SessionRecord): Section {
  const firstOpen = facts.todos.findIndex(({ status }) => status !== 'completed')
  const entries = facts.todos.map(({ text, status }, at, all) => {
    const line = (maxChars: number) => `- ${status.replace('_', ' ')}: ${code(text, maxChars)}`
    const doneRank = firstOpen >= 0 && all.length - at <= 10 ? RANK.useful : RANK.extra + 0.2
    if (status === 'completed') return { ...entry([doneRank + byAge(at, all), line(70)]), count: firstOpen < 0 ? 0 : 1 }
    const rank = status === 'in_progress' || at === firstOpen ? RANK.vital + 0.5 : RANK.needed + (at - firstOpen) / 20
    return entry(
      [Math.min(rank, RANK.useful + 0.9), line(120)],
      [at - firstOpen < 3 ? RANK.useful + 0.6 : RANK.extra, line(300)],
    )
  })
  const done = facts.todos.filter(({ status }) => status === 'completed').length
  return {
    title: `## To-dos: ${done} of ${facts.todos.length} completed`,
    entries,
    noun: 'to-dos',
    dropped: facts.dropped.todos,
  }
}

export function planSection({ facts }: SessionRecord): Section {
  const { plan, todos, messages } = facts
  if (!plan) return { title: '', entries: [] }
  const later = since(messages, plan.seq).length
  const isInHand = todos.some(({ status }) => status !== 'completed') || later <= 1
  const kept = plan.path === undefined ? '' : `The whole plan is in ${code(plan.path, 200)}.\n`
  const form = (maxChars: number) => kept + quoted(plan.text, maxChars)
  const title = `## The plan that the user approved${later > 0 ? `, ${counted(later, 'message')} ago` : ''}`
  const forms = entry(
    [RANK.needed + 0.1, form(400)],
    [isInHand ? RANK.useful + 0.4 : RANK.extra + 0.4, form(2_500)],
    [isInHand && !kept ? RANK.useful + 0.95 : RANK.extra + 0.6, form(12_000)],
  )
  return { title, entries: [forms], noun: 'plan' }
}
