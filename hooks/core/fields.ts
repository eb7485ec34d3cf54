/** A JSON object whose shape changes between versions of Claude Code, read one field at a time. */
export type Fields = Readonly<Record<string, unknown>>

const NONE: Fields = {}

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : NONE

export const listOf = (value: unknown): readonly Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : [])

export const stringOf = (value: unknown) => (typeof value === 'string' ? value : '')

/** A count or a size: finite and not negative. */
export const countOf = (value: unknown) =>
  typeof value === 'number' && Number.isFinite(value) && value >= 0 ? value : undefined

/** About how long `value` is as JSON, without writing it out. */
export function charsOf(value: unknown): number {
  if (typeof value === 'string') return value.length
  if (typeof value !== 'object' || value === null) return 4
  return Object.values(value).reduce((sum: number, each) => sum + charsOf(each) + 12, 0)
}
