import { mask } from './secrets.ts'

const CONTROL =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the codes to remove
  /\x1b\[[0-?]{0,40}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b]{0,2048}(?:\x07|\x1b\\)|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/** How far past a cut a secret may reach and still be recognised whole. */
const SECRET_REACH_CHARS = 4_000

/** An estimate that needs no tokenizer: four characters a token. */
export const tokensOf = (chars: number) => Math.ceil(chars / 4)

/** Without colour codes, control characters and carriage returns. */
export const printable = (text: string) => text.replace(CONTROL, '').replace(/\p{Surrogate}/gu, '\ufffd')

export const oneLine = (text: string) => printable(text).replace(/\s+/g, ' ').trim()

/** At most `maxChars` long, ending in an ellipsis when cut, and never in half a character. */
export function clip(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text
  return `${text.slice(0, maxChars - 1).replace(/[\ud800-\udbff]$/, '')}…`
}

/** Outside text made fit to keep or show: printable, secrets masked, and only then cut. */
export const excerpt = (text: string, maxChars: number) =>
  clip(mask(printable(clip(text, maxChars + SECRET_REACH_CHARS))), maxChars)

/** An `excerpt` on one line. */
export const phrase = (text: string, maxChars: number) =>
  clip(oneLine(excerpt(text, maxChars + SECRET_REACH_CHARS)), maxChars)

/** One line, already masked, in backticks that it cannot close. */
export const fenced = (line: string) => `\`${line.replaceAll('`', "'")}\``

/** A command or a path inside a sentence, fenced so that it stays data. */
export const code = (text: string, maxChars = 120) => fenced(phrase(text, maxChars))

/** What went wrong, in one line. */
export const causeOf = (error: unknown) => phrase(error instanceof Error ? error.message : String(error), 300)
