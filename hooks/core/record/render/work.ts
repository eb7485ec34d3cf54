import { baseName, relativePath, resolvePath } from '../../paths.ts'
import { clip, code, fenced, oneLine } from '../../text.ts'
import type { Deed, FileUse } from '../facts.ts'
import { editedSince, unverified } from '../files.ts'
import { quoted } from '../quote.ts'
import type { SessionRecord } from '../record.ts'
import { byAge, type Entry, entry, RANK, type Section } from './assemble.ts'
import { named } from './checkout.ts'

const FILES_A_LINE = 12
const FILES_DEFINING = 10
const VERDICTS = { passed: 'passed', failed: 'FAILED', unknown: 'result not seen' }

export const shortPath = ({ place }: SessionRecord, path: string) => relativePath(resolvePath('', place.dir), path)

const listed = (record: SessionRecord, paths: readonly string[], max: number) =>
  named({ paths: paths.map((path) => shortPath(record, path)), more: 0 }, max)

export function deedsSection({ facts, notes }: SessionRecord): Section {
  const isSame = (a: Deed, b: Deed) =>
    a.text === b.text && a.outcome === b.outcome && (a.kind === 'outside' || a.result === b.result)
  const askedSeq = facts.messages.at(-1)?.seq ?? 0
  const latest = facts.deeds.filter((deed) => facts.deeds.findLast((other) => isSame(deed, other)) === deed)
  const entries = latest.map((deed, at, all): Entry => {
    const count = facts.deeds.filter((other) => isSame(deed, other)).length
    const marks = [
      count > 1 && `${count} times`,
      deed.outcome === 'unsure' && 'may have failed: look before repeating',
      notes && deed.seq > notes.seq && 'after the notes',
      deed.seq > askedSeq && 'since the last message',
    ].filter(Boolean)
    const [mark, age] = [marks.length > 0 ? ` (${marks.join('; ')})` : '', byAge(at, all)]
    if (deed.kind === 'commit')
      return entry([
        (all.length - at <= 4 ? RANK.useful : RANK.extra + 0.2) + age,
        `- commit ${code(`${deed.result} ${deed.text}`)}${mark}`,
      ])
    const result = deed.result === '' ? '' : ` → ${code(deed.result, 140)}`
    // A loop's ids or a reply's address can stand anywhere in the command.
    return entry(
      [
        RANK.needed + 0.3 + age / 2,
        `- ${code(deed.text, all.length - at <= 15 ? 150 : 90)}${deed.result.startsWith('http') ? result : ''}${mark}`,
      ],
      [RANK.extra + 0.2 + age, `- ${code(deed.text, 400)}${result}${mark}`],
    )
  })
  return {
    title: '## Already done: do not repeat',
    entries,
    noun: 'commits and outside actions',
    dropped: facts.dropped.deeds,
  }
}

export function checksSection(record: SessionRecord): Section {
  const { facts } = record
  const entries = facts.checks.map(({ seq, command, dir, verdict, failing }, at, all) => {
    const where = shortPath(record, dir) === '.' ? '' : ` in ${code(shortPath(record, dir))}`
    const names = failing.length > 0 ? ` (${named({ paths: failing, more: 0 }, 5)})` : ''
    const line = `- ${code(command, 300)}${where}: ${VERDICTS[verdict]}${names}${facts.changedSeq > seq ? ', before later edits' : ''}`
    const age = all.length - at
    return entry([(age <= 3 ? RANK.needed + 0.3 : age <= 6 ? RANK.useful : RANK.extra) + byAge(at, all), line])
  })
  const paths = unverified(facts)
    .map(({ path }) => path)
    .reverse()
  const untested =
    paths.length > 0
      ? [entry([RANK.needed + 0.3, `Unverified, with no check since their edit: ${listed(record, paths, 4)}`])]
      : []
  return { title: '## Checks, oldest first', entries: [...entries, ...untested], noun: 'checks' }
}

export function failuresSection(record: SessionRecord): Section {
  const { failures, messages, checks } = record.facts
  const passedSeq = checks.findLast(({ verdict }) => verdict === 'passed')?.seq ?? 0
  const liveSeq = Math.min(passedSeq, messages.at(-1)?.seq ?? 0)
  const entries = failures.map(({ seq, call, error, tried }, at, all) => {
    const edits = tried.length > 0 ? `, after edits to ${listed(record, tried, 2)}` : ''
    const form = (maxChars: number) => `- ${code(call)}${edits}\n${quoted(error, maxChars)}`.trim()
    const [age, isLive] = [byAge(at, all), seq > liveSeq && all.length - at <= 4]
    return entry([(isLive ? RANK.needed + 0.6 : RANK.extra + 0.5) + age, form(isLive ? 400 : 200)])
  })
  return { title: '## Failed attempts, oldest first', entries, noun: 'failed attempts' }
}

export const runningSection = ({ facts }: SessionRecord): Section => ({
  title: '## Started in the background, and not seen to end',
  entries: facts.running.map(({ id, kind, label }, at, all) =>
    entry([RANK.needed + 3 * byAge(at, all), `- ${kind} ${code(id)}: ${code(label)}`]),
  ),
  noun: 'background tasks',
})

/** Newest first, a line for each area. Short of room, a line names the folder that its files share only once. */
function fileEntries(record: SessionRecord, files: readonly FileUse[], rank: number): readonly Entry[] {
  const areas = new Map<string, string[]>()
  for (const path of files.map((file) => shortPath(record, file.path)).reverse()) {
    const area = path.split('/').slice(0, -2).join('/')
    areas.set(area, [...(areas.get(area) ?? []), path])
  }
  const lines = [...areas].flatMap(([area, paths]) =>
    Array.from({ length: Math.ceil(paths.length / FILES_A_LINE) }, (_, at) => ({
      area,
      paths: paths.slice(at * FILES_A_LINE, (at + 1) * FILES_A_LINE),
    })),
  )
  return lines.map(({ area, paths }, at) => {
    // Paths were masked as they came in, and masking hundreds again would take longer than all the rest.
    const line = (names: readonly string[]) => fenced(clip(oneLine(names.join(', ')), FILES_A_LINE * 400))
    const whole = `- ${line(paths)}`
    const short =
      area && paths.length > 2
        ? `- in ${code(`${area}/`, 400)}: ${line(paths.map((path) => path.slice(area.length + 1)))}`
        : whole
    return { ...entry([rank + at / (at + 8), short], [RANK.extra + 0.5, whole]), count: paths.length }
  })
}

export const editedSection = (record: SessionRecord): Section => ({
  title: '## Files changed',
  entries: fileEntries(record, editedSince(record.facts, 0), RANK.needed + 0.6),
  noun: 'changed files',
  dropped: record.facts.dropped.files,
})

/** With no notes, a record stays small, and these come last. */
export function definedSection(record: SessionRecord): Section {
  const files = record.facts.files.filter(({ defined }) => defined).reverse()
  const entries = files.map(({ path, defined = [] }, at) => {
    const rank = record.notes && at < FILES_DEFINING ? RANK.useful + 0.7 + at / 100 : RANK.extra + 0.4 + at / 100
    const form = (maxChars: number) =>
      `- ${code(baseName(path))}: ${defined.map((line) => code(line, maxChars)).join(', ')}`
    return entry([rank, () => form(defined.length > 6 ? 70 : 140)])
  })
  return { title: '## Written by Claude in those files', entries }
}

export const readSection = (record: SessionRecord): Section => ({
  title: '## Files only read',
  entries: fileEntries(
    record,
    record.facts.files.filter(({ editedSeq }) => editedSeq === undefined),
    RANK.useful,
  ),
  noun: 'files read',
})
