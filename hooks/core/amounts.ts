export const MINUTE_MS = 60_000
export const HOUR_MS = 60 * MINUTE_MS
export const DAY_MS = 24 * HOUR_MS

/** `950`, `8.4k`, `132k`, `1.2M`. */
export function inTokens(tokens: number): string {
  const size = Math.abs(tokens)
  if (size < 1_000) return `${Math.round(tokens)}`
  if (size < 9_950) return `${Number((tokens / 1_000).toFixed(1))}k`
  if (size < 999_500) return `${Math.round(tokens / 1_000)}k`
  return `${Number((tokens / 1_000_000).toFixed(1))}M`
}

/** `45s`, `2m 30s`, `18m`, `3h 5m`, `4d`. */
export function inTime(ms: number): string {
  const seconds = Math.round(ms / 1_000)
  const pair = (big: string, rest: number, unit: string) => (rest === 0 ? big : `${big} ${rest}${unit}`)
  if (seconds < 60) return `${seconds}s`
  if (seconds < 600) return pair(`${Math.floor(seconds / 60)}m`, seconds % 60, 's')
  const minutes = Math.round(seconds / 60)
  if (minutes < 60) return `${minutes}m`
  if (ms < 2 * DAY_MS) return pair(`${Math.floor(minutes / 60)}h`, minutes % 60, 'm')
  return `${Math.round(ms / DAY_MS)}d`
}

export function inDollars(usd: number): string {
  if (usd > 0 && usd < 0.005) return '<$0.01'
  return `${usd <= -0.005 ? '-' : ''}$${Math.abs(usd).toFixed(2)}`
}

export function inPercent(part: number, whole: number): string {
  const percent = whole > 0 ? (100 * part) / whole : 0
  return percent > 0 && percent < 0.5 ? '<1%' : `${Math.round(percent)}%`
}

/** `1 call`, `3 calls`. */
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`
