import { appended } from '../bounded.ts'
import type { Act, Change } from '../ledger/act.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { excerpt, phrase } from '../text.ts'
import type { Facts, FileUse, Move } from './facts.ts'
import { isCode } from './files.ts'
import type { Notes } from './notes.ts'
import { abridged } from './quote.ts'
import type { Row, Shell } from './row.ts'

const MAX_DETAIL_CHARS = 700
const MAX_DEFINITIONS = 16
const MAX_DEFINITION_CHARS = 140
const MAX_EDIT_CHARS = 8_000
const LOOKS = /^(?:cd|git (?:status|log|diff|show|branch|grep|ls-files)|grep|rg|find|ls|wc)\b/
/** These can print a secret without the name that would give it away. */
const PICKS_A_VALUE = /[$`]|\b(?:cut|awk|sed|jq|xargs|exec)\b|\s-\w{0,5}o/
const SCANNED_CHARS = 60_000
const MODIFIERS = String.raw`(?:(?:export|default|pub(?:\(\w{1,9}\))?|public|private|protected|internal|static|final|abstract|async|data) ){0,4}`
/** A line that opens a function, a type or a test, or that sets a value at the top of its file. */
const DEFINITION = new RegExp(
  String.raw`^(?:[ \t]{0,8}(?:${MODIFIERS}(?:func|function|fn|fun|defp?|defmodule|class|struct|enum|interface|trait|type) [\w(]|(?:it|test|describe)[ (]["'\x60])|${MODIFIERS}(?:const|var|let|val) \w|[A-Z][A-Z\d_]{2,60} = ).*`,
  'gm',
)

const changesOf = (act: Act) =>
  act.kind === 'edit' ? act.changes : act.kind === 'write' ? [{ from: '', to: act.content }] : []

const definitionsIn = (text: string) =>
  Array.from(text.slice(0, SCANNED_CHARS).match(DEFINITION) ?? [], (line) => line.trim().replace(/ ?[{:]$/, ''))

/** What `rows`, the edits of one file, defined there and did not take away again. */
function withDefinitions(file: FileUse, rows: readonly Row[]): FileUse {
  let lines = file.defined ?? []
  for (const { from, to } of rows.flatMap(({ act }) => changesOf(act))) {
    const [before, after] = [new Set(definitionsIn(from)), new Set(definitionsIn(to))]
    const kept = lines.filter((line) => after.has(line) || !before.has(line))
    const added = [...after].filter((line) => !before.has(line))
    lines = appended(kept, added.slice(0, MAX_DEFINITIONS), MAX_DEFINITIONS)
  }
  const defined = [...new Set(lines.map((line) => phrase(line, MAX_DEFINITION_CHARS)))]
  return { ...file, defined: defined.length > 0 ? defined : undefined }
}

function addedLines({ from, to }: Change): readonly string[] {
  const linesOf = (text: string) => excerpt(text, MAX_EDIT_CHARS).split('\n')
  const old = new Set(linesOf(from))
  return linesOf(to).flatMap((line) => (old.has(line) ? [] : [line.trim()]))
}

const isPlainSearch = ({ steps, command }: Shell) =>
  steps.length > 0 && steps.every(({ text }) => LOOKS.test(text)) && !PICKS_A_VALUE.test(command)

/** The lines that an edit added, or what a search found. Other commands may print a secret that has no telling shape. */
function detailOf({ act, output, outcome }: Row): string {
  if (outcome !== 'ok') return ''
  if (act.kind === 'edit') return abridged(act.changes.flatMap(addedLines).join('\n'), MAX_DETAIL_CHARS)
  return act.kind === 'search' || (act.kind === 'shell' && isPlainSearch(act)) ? abridged(output, MAX_DETAIL_CHARS) : ''
}

/**
 * `facts` with what is too costly to copy at every call, from the calls that the ledger still holds: what each file's
 * edits defined, and the detail of the steps that `notes` came too early for.
 */
export function withDetails(facts: Facts, { calls, loops }: Ledger, notes?: Notes): Facts {
  const rows = [...calls, ...(loops.main.pending?.rows ?? [])]
  const detailed = (move: Move): Move => {
    const row = notes && move.seq > notes.seq ? rows.findLast(({ id }) => id === move.call) : undefined
    return row ? { ...move, detail: detailOf(row) || undefined } : move
  }
  const edits = rows.filter(({ act, outcome }) => outcome === 'ok' && (act.kind === 'edit' || act.kind === 'write'))
  const described = (file: FileUse): FileUse => {
    const own = isCode(file.path) ? edits.filter(({ act }) => 'path' in act && act.path === file.path) : []
    return own.length > 0 ? withDefinitions(file, own) : file
  }
  return { ...facts, moves: facts.moves.map(detailed), files: facts.files.map(described) }
}
