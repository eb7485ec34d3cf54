import { MAIN } from '../ledger/event.ts'
import { isInside } from '../paths.ts'
import { phrase } from '../text.ts'
import type { Facts, FileUse } from './facts.ts'
import type { Row } from './row.ts'

const MAX_FILES = 500
const MAX_PATH_CHARS = 400
const NO_CODE = /\.(?:mdx?|rst|txt|adoc|log)$/i

export const isCode = (path: string) => !NO_CODE.test(path)

function withFile(facts: Facts, rawPath: string, use: 'read' | 'edited'): Facts {
  const isKnown = (path: string) => facts.files.findLastIndex((file) => file.path === path)
  const found = isKnown(rawPath)
  const path = found < 0 ? phrase(rawPath, MAX_PATH_CHARS) : rawPath
  const at = path === rawPath ? found : isKnown(path)
  const { seq } = facts
  const files = facts.files.slice()
  const [known] = at < 0 ? [] : files.splice(at, 1)
  files.push(use === 'edited' ? { ...known, seq, path, editedSeq: seq } : { ...known, seq, path })
  const changedSeq = use === 'edited' && isCode(path) ? seq : facts.changedSeq
  if (files.length <= MAX_FILES) return { ...facts, files, changedSeq }
  const oldestRead = files.findIndex((file) => file.editedSeq === undefined)
  files.splice(Math.max(0, oldestRead), 1)
  const dropped = { ...facts.dropped, files: facts.dropped.files + (oldestRead < 0 ? 1 : 0) }
  return { ...facts, files, changedSeq, dropped }
}

function readsOf({ act, outcome, loop }: Row): readonly string[] {
  if (loop !== MAIN || outcome !== 'ok') return []
  if (act.kind === 'read') return [act.path]
  return act.kind === 'shell' ? act.steps.flatMap((step) => (step.role === 'read' ? step.paths : [])) : []
}

function editsOf({ act, outcome }: Row): readonly string[] {
  if (act.kind === 'shell') return act.steps.flatMap(({ writes }) => (writes === 'unknown' ? [] : writes))
  return (act.kind === 'edit' || act.kind === 'write') && outcome === 'ok' ? [act.path] : []
}

/** A shell's files count only inside the project: elsewhere they are logs and scratch. */
export function withFiles(facts: Facts, row: Row, root: string): Facts {
  const counts = (path: string) => row.act.kind !== 'shell' || (isInside(root, path) && !/[$*?]/.test(path))
  let next = facts
  for (const path of readsOf(row)) if (counts(path)) next = withFile(next, path, 'read')
  for (const path of editsOf(row)) if (counts(path)) next = withFile(next, path, 'edited')
  return next
}

export const editedSince = ({ files }: Facts, seq: number): readonly FileUse[] =>
  files.filter(({ editedSeq = 0 }) => editedSeq > seq)

/** Code edited since the last check ran, or with none run at all. */
export const unverified = (facts: Facts) =>
  editedSince(facts, facts.checks.at(-1)?.seq ?? 0).filter(({ path }) => isCode(path))
