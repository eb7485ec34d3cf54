import { getSystemErrorMap } from 'node:util'
import { fieldsOf, stringOf } from '../../hooks/core/fields.ts'
import { oneLine } from '../../hooks/core/text.ts'

export const EXIT = { done: 0, failed: 1, misused: 2 } as const

/** The command line itself is wrong. */
export class Misuse extends Error {}

export const isMisuse = (error: unknown) =>
  error instanceof Misuse || stringOf(fieldsOf(error).code).startsWith('ERR_PARSE_ARGS')

/** Why something failed, in a few words and without Node's codes. */
export function causeOf(error: unknown): string {
  const { code, errno, message } = fieldsOf(error)
  if (stringOf(code).startsWith('Z_')) return `damaged gzip (${message})`
  if (code === 'ERR_PARSE_ARGS_UNKNOWN_OPTION') return stringOf(message).replace(/\. To specify.*/s, '')
  return getSystemErrorMap().get(Number(errno))?.[1] ?? (stringOf(message) || String(error))
}

/** Prints one line on stderr. `subject` is what the trouble is with, such as a path. */
export const complain = (error: unknown, subject?: string) =>
  console.error(oneLine(`longhaul: ${subject === undefined ? '' : `${subject}: `}${causeOf(error)}`))
