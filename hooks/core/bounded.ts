/** `list` with `items` at its end, less the oldest beyond `max`. */
export function appended<T>(list: readonly T[], items: readonly T[], max: number): readonly T[] {
  const all = list.concat(items)
  return all.length > max ? all.slice(-max) : all
}

/** `list` with `item` at its end, in place of whatever `isSame` as it. */
export const renewed = <T>(list: readonly T[], item: T, isSame: (other: T) => boolean, max: number) =>
  appended(
    list.filter((other) => !isSame(other)),
    [item],
    max,
  )

/** `list` with `change` applied to each item; the same list when no item changed. */
export function changed<T>(list: readonly T[], change: (item: T) => T): readonly T[] {
  const next = list.map(change)
  return next.every((item, index) => item === list[index]) ? list : next
}
