import { SUMMARIES, type Summary } from './summaries.ts'

/** What a check's own output says, which holds even where a pipe hid the exit code. */
export type Report = {
  verdict: 'passed' | 'failed' | 'unknown'
  /** The run time that the runner printed; of several that may have overlapped, the longest. */
  printedMs?: number
  /** Failing tests by name. */
  failing: readonly string[]
}

const HEAD_CHARS = 3000
const TAIL_CHARS = 6000
const MAX_LINE_CHARS = 300
const MAX_FAILING = 20
const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, m: 60_000, h: 3_600_000 }
const COLOUR = new RegExp(`${String.fromCharCode(27)}\\[[\\d;?]*[A-Za-z]`, 'g')
/** What mise, turbo and docker compose put before each line of a task. */
const TASK_LABEL = /^(?:\[[a-z][\w:-]*\](?<!\[(?:error|warn|success)\])|[\w@/-]+:[a-z][\w:-]*:|[\w-]+-\d +\|) +/

function anyOf(...columns: readonly (keyof Summary)[]): RegExp {
  const patterns = Object.values(SUMMARIES).flatMap((summary) => columns.flatMap((column) => summary[column] ?? []))
  return new RegExp(`^(?:${patterns.map((pattern) => pattern.source).join('|')})`)
}
const PASSED = anyOf('passed')
const FAILED = anyOf('failed')
const SUSPECT = anyOf('suspect')
const FAILING = anyOf('failing')
const TOTAL = anyOf('total')
const PART = anyOf('part')
const TELLING = anyOf('passed', 'failed', 'suspect', 'failing', 'total', 'part')

const captured = (pattern: RegExp, line: string) => pattern.exec(line)?.slice(1).find(Boolean)?.trim()

/** Reads `1m 3.5s`, `2 minutes 3 seconds`, `01:03.5` and `ms 63500`; a bare number is seconds. */
function msOf(time: string | undefined): number | undefined {
  if (time === undefined) return undefined
  if (time.startsWith('ms ')) return Number.parseFloat(time.slice(3)) || 0
  if (time.includes(':'))
    return 1000 * time.split(':').reduce((sum, part) => 60 * sum + (Number.parseFloat(part) || 0), 0)
  let ms = 0
  for (const [, amount, unit = ''] of time.matchAll(/(\d+(?:\.\d+)?) ?(ms|m|h)?/g))
    ms += Number(amount) * (UNIT_MS[unit] ?? 1000)
  return ms
}

/** The whole lines of the head and the tail, without colours. */
function linesOf(output: string): readonly string[] {
  if (output.length <= HEAD_CHARS + TAIL_CHARS) return output.replace(COLOUR, '').split(/[\r\n]/)
  return [...linesOf(output.slice(0, HEAD_CHARS)).slice(0, -1), ...linesOf(output.slice(-TAIL_CHARS)).slice(1)]
}

export function reportOf(output: string): Report {
  const failing = new Set<string>()
  const seen = new Set<'passed' | 'failed' | 'suspect'>()
  let printedMs: number | undefined
  let partsMs = 0
  for (const raw of linesOf(output)) {
    const line = raw.trim().slice(0, MAX_LINE_CHARS).replace(TASK_LABEL, '')
    if (!TELLING.test(line)) continue
    const name = captured(FAILING, line)
    if (name && failing.size < MAX_FAILING) failing.add(name)
    if (name || FAILED.test(line)) seen.add('failed')
    else if (PASSED.test(line)) seen.add('passed')
    else if (SUSPECT.test(line)) seen.add('suspect')
    const partMs = msOf(captured(PART, line))
    partsMs += partMs ?? 0
    const ms = partMs === undefined ? msOf(captured(TOTAL, line)) : partsMs
    if (ms !== undefined) printedMs = Math.max(printedMs ?? 0, Math.round(ms))
  }
  const hasFailed = seen.has('failed') || (seen.has('suspect') && !seen.has('passed'))
  const verdict = hasFailed ? 'failed' : seen.has('passed') ? 'passed' : 'unknown'
  return { verdict, failing: [...failing], ...(printedMs === undefined ? {} : { printedMs }) }
}
