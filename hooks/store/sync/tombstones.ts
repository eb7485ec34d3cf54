import type { Copy } from '../copies.ts'
import type { Ports } from '../ports.ts'
import { machineName, syncDirOf } from './machine-name.ts'
import { pathOfTombstone, TOMBSTONES, type Tombstone, tombstonesIn, versionOf } from './versions.ts'

const MAX_TOMBSTONES = 10_000

/** Notes for the next sync that `copy`'s record is forgotten. A store that has never synced has nobody to tell. */
export async function bury(ports: Ports, copy: Copy, nowMs: number): Promise<void> {
  const self = await machineName(ports)
  if (!self) return
  const path = pathOfTombstone({ ...versionOf(copy, self), atMs: Math.max(nowMs, copy.savedAtMs) })
  await ports.disk.write(`${syncDirOf(ports.storeDir)}/${path}`, '')
}

/** What was forgotten on this machine, the latest first. */
export async function ownTombstones({ disk, storeDir }: Ports): Promise<readonly Tombstone[]> {
  const files = await disk.list(`${syncDirOf(storeDir)}/${TOMBSTONES}`)
  const all = tombstonesIn(files.map(({ name }) => `${TOMBSTONES}/${name}`))
  return all.sort((a, b) => b.atMs - a.atMs).slice(0, MAX_TOMBSTONES)
}
