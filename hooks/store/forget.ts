import type { Ports } from './ports.ts'
import { cleanIndex } from './search/record-index.ts'
import { bury } from './sync/tombstones.ts'

/**
 * Removes the record with exactly this id, and its words from the index. The next sync removes it from the other
 * machines. Resolves false when there was none.
 */
export async function forget(ports: Ports, id: string): Promise<boolean> {
  const [latest] = await ports.store.copies(id)
  if (!latest) return false
  await bury(ports, latest, Date.now())
  await ports.store.forget(id)
  await cleanIndex(ports)
  return true
}
