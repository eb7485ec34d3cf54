import { mask } from '../secrets.ts'
import { clip, excerpt, printable } from '../text.ts'

const GAP = ' […] '
/** How far before a cut a secret may begin and still be recognised whole. */
const LEAD_IN_CHARS = 8_000
const HOST_TAG = /<(?=[\s/]{0,9}(?:longhaul|system|task-notification|command-|local-command|function_|tool_|user\b))/gi

/** The end of a text, masked before it is cut. */
export function ending(text: string, maxChars: number): string {
  const clean = mask(printable(text.slice(-maxChars - LEAD_IN_CHARS))).trim()
  return clean.length <= maxChars ? clean : `…${clean.slice(1 - maxChars).replace(/^[\udc00-\udfff]/, '')}`
}

/** Both ends of a text: what is asked stands before or after a long paste, seldom inside it. */
export function abridged(text: string, maxChars: number): string {
  if (text.length <= maxChars) return excerpt(text, maxChars).trim()
  const tailChars = Math.floor(maxChars / 3)
  const head = excerpt(text, maxChars - tailChars - GAP.length).replace(/…$/, '')
  return clip(head.trim() + GAP + ending(text, tailChars).replace(/^…/, ''), maxChars)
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
