/** The members of a space-separated list. */
export const setOf = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/).filter(Boolean))

/** Looks a row up by any of the comma-separated names in its first column. */
export const indexed = <Row>(rows: readonly (readonly [string, Row])[]): ReadonlyMap<string, Row> =>
  new Map(rows.flatMap(([names, row]) => names.split(',').map((name) => [name.trim(), row] as const)))

export const isFlag = (arg: string) => arg.startsWith('-') && arg !== '-'

/** `--reporter` of `--reporter=dot`. */
export function flagName(arg: string): string {
  const end = arg.indexOf('=')
  return end < 0 ? arg : arg.slice(0, end)
}

export const hasFlag = (args: readonly string[], flags: ReadonlySet<string>) =>
  args.some((arg) => flags.has(arg) || (flags.has(flagName(arg)) && !arg.endsWith('=false')))

/** The arguments that are neither a flag nor the value of one of the `valued` flags. */
export const operandsOf = (args: readonly string[], valued?: ReadonlySet<string>) =>
  args.filter((arg, at) => !isFlag(arg) && !valued?.has(args[at - 1] ?? ''))

/** The value of the first of `flags`, given as `-X POST`, `-XPOST` or `--method=POST`. */
export function flagValue(args: readonly string[], ...flags: readonly string[]): string | undefined {
  for (const [at, arg] of args.entries()) {
    if (flags.includes(arg)) return args[at + 1]
    if (flags.includes(arg.slice(0, 2))) return arg.slice(2)
    if (flags.includes(flagName(arg))) return arg.slice(arg.indexOf('=') + 1)
  }
  return undefined
}
