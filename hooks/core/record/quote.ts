import { mask } from '../secrets.ts'
import { clip, excerpt, printable } from '../text.ts'

const GAP = ' […] '
/** How far before a cut a secret may begin and still be recognised whole. */
const LEAD_IN_CHARS = 8_000
const HOST_TAG = /<(?=[\s/]{0,9}(?:longhaul|system|task-notification|command-|local-command|function_|tool_|user\b))/gi

const maskedEnd = (text: string, maxChars: number) => mask(printable(text.slice(-maxChars - LEAD_IN_CHARS)))

function endOf(masked: string, maxChars: number): string {
  const clean = masked.trim()
  return clean.length <= maxChars ? clean : `…${clean.slice(1 - maxChars).replace(/^[\udc00-\udfff]/, '')}`
}

/** The end of a text, masked before it is cut. */
export const ending = (text: string, maxChars: number) => endOf(maskedEnd(text, maxChars), maxChars)

/** Both ends of a text: what is asked stands before or after a long paste, seldom inside it. */
export function abridged(text: string, maxChars: number): string {
  if (text.length <= maxChars) return excerpt(text, maxChars).trim()
  const tailChars = Math.floor(maxChars / 3)
  const [headChars, end] = [maxChars - tailChars - GAP.length, maskedEnd(text, tailChars)]
  // Where the end reaches back to the start, one masking serves both.
  const head = text.length <= tailChars + LEAD_IN_CHARS ? clip(end, headChars) : excerpt(text, headChars)
  return clip(head.replace(/…$/, '').trim() + GAP + endOf(end, tailChars).replace(/^…/, ''), maxChars)
}

const prefixed = (prefix: string, text: string) =>
  text
    .split(/[\n\u2028\u2029]/)
    .flatMap((line) => (line.trim() === '' ? [] : [prefix + line.trimEnd()]))
    .join('\n')

/** The user's own words. No other text gets this mark. */
export const spoken = (text: string, maxChars: number) => prefixed('> ', abridged(text, maxChars))

/** Text from Claude, a tool or a file. */
export const quoted = (text: string, maxChars: number) => prefixed('| ', abridged(text, maxChars))

/** Unable to close the record's delimiters, or to open one of the host's. */
export const defused = (text: string) => text.replace(HOST_TAG, '‹')
