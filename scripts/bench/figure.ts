/** One row of the table. With no `max`, it is there for comparison. */
export type Figure = { name: string; value: number; unit: 'ms' | 'MB' | 'x'; max?: number; detail?: string }

export const TABLE_HEAD = '| Figure | Target | Result |\n|---|---|---|'

const amount = (value: number, unit: Figure['unit']) =>
  unit === 'x' ? `${value.toFixed(2)}x` : `${value < 10 ? value.toPrecision(2) : Math.round(value)} ${unit}`

export const inMs = (name: string, value: number, max?: number): Figure => ({ name, value, unit: 'ms', max })

/** `value` as a multiple of `base`. */
export function ratio(name: string, value: number, base: number, max?: number, unit: Figure['unit'] = 'ms'): Figure {
  return { name, value: value / base, unit: 'x', max, detail: `${amount(value, unit)} against ${amount(base, unit)}` }
}

export function rowOf({ name, value, unit, max, detail }: Figure): string {
  const target = max === undefined ? '' : `${max}${unit === 'x' ? '' : ' '}${unit}`
  const verdict = max === undefined || value <= max ? '' : ', **missed**'
  return `| ${name} | ${target} | ${amount(value, unit)}${detail ? ` (${detail})` : ''}${verdict} |`
}
