import { mask } from '../secrets.ts'

const ID = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,63}$/u
const SLUG_WORDS = 4
const MAX_SLUG_CHARS = 40

const two = (value: number) => String(value).padStart(2, '0')

/** The task's first words, then the local month and day: `building-auth-flow-0309`. */
export function defaultIdOf(task: string, atMs: number): string {
  const words = task
    .toLowerCase()
    .replace(/['’]/g, '')
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ['session']
  const slug = [...words.slice(0, SLUG_WORDS).join('-')].slice(0, MAX_SLUG_CHARS).join('').replace(/-$/, '')
  const date = new Date(atMs)
  return `${slug}-${two(date.getMonth() + 1)}${two(date.getDate())}`
}

/** Throws for an id that could not be typed again as one word, or that the store would mask. */
export function checkId(id: string): void {
  if (!ID.test(id))
    throw new Error(
      'An id is at most 64 letters, digits, dots, dashes and underscores, and begins with a letter or digit.',
    )
  if (mask(id) !== id) throw new Error('That id looks like a secret. Choose another.')
}

/** session-summarizer's name for an archived summary, in local time. */
export function archiveNameOf(atMs: number): string {
  const date = new Date(atMs)
  const time = [date.getHours(), date.getMinutes(), date.getSeconds()].map(two).join('')
  return `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}-${time}-summary.md`
}
