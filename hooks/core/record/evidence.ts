import { appended, renewed } from '../bounded.ts'

import { MAIN } from '../ledger/event.ts'
import { clip, phrase } from '../text.ts'
import type { Check, Facts } from './facts.ts'
import { editedSince } from './files.ts'
import { abridged, ending } from './quote.ts'
import type { Row, Shell } from './row.ts'

const MAX_CHECKS = 40
const MAX_FAILURES = 8
const MAX_TRIED = 4
const MAX_COMMAND_CHARS = 300
const MAX_ERROR_CHARS = 400
const SCANNED_CHARS = 9_000
const MAX_LINE_CHARS = 200
const AND = ' && '
/** Compilers and test runners print these whatever language their user speaks. */
const TELLING = /error|fail|panic|fatal|exception|expected|\bwant\b|assert|denied|rejected|[✗✕×]/i
const PLACED = /\.\w{1,4}:\d+/
/** A linter's finding, which need hold no telling word. */
const LINTED = /\.\w{1,4}:\d+:\d+:? /
const NOISE = /^Exit code \d+$|^\s*(?:at |ok\s|PASS|--- PASS|=== RUN|✓|$)/

/** The first lines of an output that say what went wrong, with their neighbours that say where; or else its end. */
function errorOf(output: string): string {
  const lines = abridged(output, SCANNED_CHARS)
    .split('\n')
    .filter((line) => !NOISE.test(line))
  const tells = lines.map((line) => TELLING.test(line))
  const first = tells.indexOf(true)
  if (first < 0) return ending(lines.join('\n'), MAX_ERROR_CHARS)
  const told = lines.filter(
    (line, at) => tells[at] || at === first + 1 || (at < first && (at > first - 4 ? PLACED : LINTED).test(line)),
  )
  return clip([...new Set(told.map((line) => clip(line.trim(), MAX_LINE_CHARS)))].join('\n'), MAX_ERROR_CHARS)
}

function withFailure(facts: Facts, call: string, output: string): Facts {
  const error = errorOf(output)
  if (!/\p{L}/u.test(error)) return facts
  const sinceSeq = Math.max(facts.failures.at(-1)?.seq ?? 0, facts.checks.at(-1)?.seq ?? 0)
  const tried = editedSince(facts, sinceSeq)
    .slice(-MAX_TRIED)
    .map(({ path }) => path)
  const isSame = (other: { call: string; error: string }) => other.call === call && other.error === error
  return { ...facts, failures: renewed(facts.failures, { seq: facts.seq, call, error, tried }, isSame, MAX_FAILURES) }
}

function withoutFailures(facts: Facts, isMended: (call: string) => boolean): Facts {
  const failures = facts.failures.filter(({ call }) => !isMended(call))
  return failures.length === facts.failures.length ? facts : { ...facts, failures }
}

/** With no word from the runner, a clean exit counts only where no pipe or later command hid it. */
function verdictOf({ outcome }: Row, { report, steps }: Shell): Check['verdict'] {
  if (outcome === 'failed') return steps.at(-1)?.role !== 'check' && report?.verdict === 'passed' ? 'unknown' : 'failed'
  const last = steps.at(-1)
  return report?.verdict === 'passed' || (report && last?.role === 'check' && !last.isFiltered) ? 'passed' : 'unknown'
}

/** A line of several checks has one result, so it is one entry; it replaces the entries that it covers. */
function withCheck(facts: Facts, row: Row, act: Shell): Facts {
  const steps = act.steps.filter((step) => step.role === 'check')
  const command = phrase([...new Set(steps.map((step) => step.text))].join(AND), MAX_COMMAND_CHARS)
  const [parts, dir, verdict] = [command.split(AND), phrase(steps[0]?.dir ?? '', 400), verdictOf(row, act)]
  const isCovered = (other: string) => other.split(AND).every((part) => parts.includes(part))
  const failing = (act.report?.failing ?? []).map((name) => phrase(name, 120))
  const others = facts.checks.filter((other) => other.dir !== dir || !isCovered(other.command))
  const checks = appended(others, [{ seq: facts.seq, command, dir, verdict, failing }], MAX_CHECKS)
  if (verdict === 'failed') return { ...withFailure(facts, command, row.output), checks }
  return { ...(verdict === 'passed' ? withoutFailures(facts, isCovered) : facts), checks }
}

/** Checks with their results, and attempts that failed and have not worked since. A search that finds nothing is neither. */
export function withEvidence(facts: Facts, row: Row, label: string): Facts {
  const { act } = row
  if (act.kind === 'shell' && act.steps.some((step) => step.role === 'check')) return withCheck(facts, row, act)
  const isAttempt =
    act.kind === 'shell'
      ? act.steps.some(({ role }) => role !== 'look' && role !== 'read')
      : row.tool.startsWith('mcp__')
  if (!isAttempt || row.loop !== MAIN) return facts
  return row.outcome === 'failed'
    ? withFailure(facts, label, row.output)
    : withoutFailures(facts, (call) => call === label)
}
