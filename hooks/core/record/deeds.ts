import { appended } from '../bounded.ts'

import { excerpt, phrase } from '../text.ts'
import type { Deed, Facts } from './facts.ts'
import { ending } from './quote.ts'
import type { Row, Shell } from './row.ts'

const MAX_DEEDS = 120
const MAX_DEED_CHARS = 400
const MAX_RESULT_CHARS = 140
const SCANNED_CHARS = 2_000
const WRITING_VERB =
  /(?:^|[_-])(?:create|add|post|send|reply|update|edit|save|delete|remove|merge|push|publish|deploy|submit|close|upload|apply|transition)(?:[_A-Z-]|$)/
const COMMITTED = /^\[[^\]\n]{1,200} ([0-9a-f]{7,40})\] (.*)$/m
const LINK = /https?:\/\/[^\s"'<>\\)]+/
const REFUSED = /^(?:error|fatal|gh):|\[(?:remote )?rejected\]|\bHTTP [45]\d\d\b/im

type Found = Omit<Deed, 'seq'>

/** Where the thing now is, or else the last that the tool said. */
function resultOf(output: string): string {
  const end = ending(output, SCANNED_CHARS)
  const last = end.slice(end.lastIndexOf('\n') + 1)
  // JSON links to much that is not the thing made, such as its author.
  return /[}\]]$/.test(last) ? '' : phrase(LINK.exec(last)?.[0] ?? last, MAX_RESULT_CHARS)
}

function commitsOf({ output, outcome }: Row, { steps }: Shell): readonly Found[] {
  const step = steps.find(({ role }) => role === 'commit')
  if (!step) return []
  const [, hash, subject = step.text] = COMMITTED.exec(output.slice(0, 10 * SCANNED_CHARS)) ?? []
  const isQuiet = outcome === 'ok' && /\s(?:-[a-z]{0,3}q[a-z]{0,3}|--quiet)\s/.test(step.text)
  if (hash === undefined && !isQuiet) return []
  return [{ kind: 'commit', text: phrase(subject, MAX_RESULT_CHARS), result: hash ?? '', outcome: 'done' }]
}

function publishedBy({ output, outcome }: Row, { command, steps, isBackground }: Shell): readonly Found[] {
  const published = steps.filter((step) => step.role === 'publish')
  // In a loop or behind a variable, only the whole line says what was acted on.
  const isIndirect = published.some((step) => /\$[{\w]/.test(step.text))
  if (published.length === 0 || (outcome === 'failed' && steps.length === 1 && !isIndirect)) return []
  const isSure = outcome === 'ok' && !isBackground && !REFUSED.test(output.slice(-SCANNED_CHARS))
  const withHeredoc = (text: string) => {
    const at = text.includes('…') ? command.indexOf(text.slice(0, text.indexOf('…'))) : -1
    return at < 0 ? text : command.slice(at)
  }
  const texts = isIndirect ? [command] : published.map((step) => withHeredoc(step.text))
  return texts.map((text, at) => ({
    kind: 'outside',
    text: phrase(text, MAX_DEED_CHARS),
    result: at === texts.length - 1 && steps.at(-1)?.role === 'publish' ? resultOf(output) : '',
    outcome: isSure ? 'done' : 'unsure',
  }))
}

function deedsOf(row: Row): readonly Found[] {
  const { act, tool, input, output } = row
  if (act.kind === 'shell') return [...commitsOf(row, act), ...publishedBy(row, act)]
  const [prefix, , ...name] = tool.split('__')
  if (prefix !== 'mcp' || row.outcome !== 'ok' || !WRITING_VERB.test(name.join('_'))) return []
  const values = Object.entries(input).map(
    ([key, value]) => `${key}=${phrase(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''), 80)}`,
  )
  const start = excerpt(output, SCANNED_CHARS)
  const result = phrase(LINK.exec(start)?.[0] ?? start, MAX_RESULT_CHARS)
  return [{ kind: 'outside', text: phrase(`${tool} ${values.join(' ')}`, MAX_DEED_CHARS), result, outcome: 'done' }]
}

/** Commits, and what was done outside the checkout. */
export function withDeeds(facts: Facts, row: Row): Facts {
  const found = deedsOf(row).map((deed) => ({ seq: facts.seq, ...deed }))
  if (found.length === 0) return facts
  const deeds = appended(facts.deeds, found, MAX_DEEDS)
  const lost = facts.deeds.length + found.length - deeds.length
  return { ...facts, deeds, dropped: { ...facts.dropped, deeds: facts.dropped.deeds + lost } }
}
