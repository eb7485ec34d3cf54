import type { Ports } from './ports.ts'

/** Removes the record with exactly this id. Resolves false when there was none. */
export const forget = ({ store }: Ports, id: string): Promise<boolean> => store.forget(id)
