import { z } from '../libs.ts'
import type { Fields } from './fields.ts'
import { code } from './text.ts'

/** One area's settings. A bad value switches that area off, and no other. */
export type Area<T> = { kind: 'on'; settings: T } | { kind: 'off' } | { kind: 'refused'; reason: string }

const AMOUNT = /^(?:(\d{1,3}(?:[,_ ]\d{3}){1,3}|\d{1,12})|(\d{1,6}(?:\.\d{1,3})?) ?([km]))$/i
const DECIMAL = /^-?\d{1,12}(?:\.\d{1,12})?$/

/** Reads `150000`, `150,000`, `150k` or `0.2M`; `undefined` for anything else. */
export function tokensIn(text: string): number | undefined {
  const [, whole, scaled, unit] = AMOUNT.exec(text.trim()) ?? []
  if (whole !== undefined) return Number(whole.replace(/\D/g, ''))
  return unit === undefined ? undefined : Math.round(Number(scaled) * (unit.toLowerCase() === 'k' ? 1e3 : 1e6))
}

/** The host sends an unset value as empty text: that becomes `fallback`, and other text goes through `read`. */
function setting<T>(schema: z.ZodMiniType<T>, fallback: T, read: (text: string) => unknown = (text) => text) {
  const given = z.transform((value: unknown = '') => {
    if (typeof value !== 'string') return value
    return value.trim() === '' ? fallback : read(value.trim())
  })
  return z.pipe(given, schema)
}

export function tokensSetting(minTokens: number, fallback: number) {
  const error = `must be a whole number of tokens, at least ${minTokens}`
  const tokens = z.int({ error }).check(z.gte(minTokens, { error }))
  return setting(z.union([tokens, z.literal(fallback)], { error }), fallback, tokensIn)
}

export function numberSetting(min: number, max: number, fallback: number) {
  const error = `must be a number from ${min} to ${max}`
  const number = z.number({ error }).check(z.gte(min, { error }), z.lte(max, { error }))
  return setting(number, fallback, (text) => (DECIMAL.test(text) ? Number(text) : text))
}

export const switchSetting = (fallback: boolean) => setting(z.boolean({ error: 'must be true or false' }), fallback)

export const textSetting = (fallback: string) => setting(z.string({ error: 'must be text' }), fallback)

export const choiceSetting = <const Choice extends string>(choices: readonly Choice[], fallback: NoInfer<Choice>) =>
  setting<Choice>(z.literal(choices, { error: `must be one of ${choices.join(', ')}` }), fallback, (text) =>
    text.toLowerCase(),
  )

/** Parses an area's options. A refusal names every bad setting, with its value. */
export function areaOf<Values, T>(
  schema: z.ZodMiniType<Values>,
  options: Fields,
  areaFrom: (values: Values) => Area<NoInfer<T>>,
): Area<T> {
  const parsed = schema.safeParse(options)
  if (parsed.success) return areaFrom(parsed.data)
  const faults = parsed.error.issues.map(({ path, message }) => {
    const name = String(path[0])
    return `${name} is ${code(String(options[name]))}, but ${message}.`
  })
  return { kind: 'refused', reason: faults.join(' ') }
}
