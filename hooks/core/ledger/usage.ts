import { countOf, fieldsOf } from '../fields.ts'

/** One request's tokens. `writtenForHour` is the part of `written` that is cached for an hour. */
export type Usage = { uncached: number; read: number; written: number; writtenForHour: number; output: number }

/** Prices as multiples of one uncached input token's. */
export const PRICE = { read: 0.1, written: 1.25, writtenForHour: 2, output: 5 } as const

/** List prices in dollars for a million input tokens; the first match wins. */
const INPUT_PRICES: readonly (readonly [RegExp, number])[] = [
  [/haiku/, 1],
  [/sonnet/, 3],
  [/3-opus|opus-4(?:-[01])?(?:-\d{8}|$)/, 15],
]
const OTHER_INPUT_PRICE = 5

/** Reads the API's usage object, in a transcript's spelling or the host's. */
export function usageOf(value: unknown): Usage {
  const usage = fieldsOf(value)
  const forHour = usage.ephemeral_1h_input_tokens ?? fieldsOf(usage.cache_creation).ephemeral_1h_input_tokens
  return {
    uncached: countOf(usage.input_tokens) ?? 0,
    read: countOf(usage.cache_read_input_tokens) ?? 0,
    written: countOf(usage.cache_creation_input_tokens) ?? 0,
    writtenForHour: countOf(forHour) ?? 0,
    output: countOf(usage.output_tokens) ?? 0,
  }
}

export const contextOf = (usage: Usage) => usage.uncached + usage.read + usage.written

export const usdPerToken = (model: string) =>
  (INPUT_PRICES.find(([family]) => family.test(model))?.[1] ?? OTHER_INPUT_PRICE) / 1_000_000

/** An estimate at list prices. */
export const usdOf = (usage: Usage, model: string) =>
  usdPerToken(model) *
  (usage.uncached +
    PRICE.read * usage.read +
    PRICE.written * usage.written +
    (PRICE.writtenForHour - PRICE.written) * usage.writtenForHour +
    PRICE.output * usage.output)
