import type { Ports } from '../ports.ts'
import { nonce } from '../stored.ts'

export const syncDirOf = (storeDir: string) => `${storeDir}/sync`

const dirOf = (storeDir: string) => `${syncDirOf(storeDir)}/machine`

/** This store's name on a remote; undefined if it has never synced. Of names made at the same moment, the oldest stands. */
export async function machineName({ disk, storeDir }: Ports): Promise<string | undefined> {
  const names = (await disk.list(dirOf(storeDir))).filter(({ name }) => /^[\da-f]{8}$/.test(name))
  return names.sort((a, b) => a.changedAtMs - b.changedAtMs || (a.name < b.name ? -1 : 1))[0]?.name
}

/** This store's name, a random one being made if it has none or if its name is `taken`. */
export async function claimName(ports: Ports, taken?: string): Promise<string> {
  const dir = dirOf(ports.storeDir)
  if (taken) await ports.disk.remove(`${dir}/${taken}`)
  const known = await machineName(ports)
  if (known) return known
  const name = nonce()
  await ports.disk.write(`${dir}/${name}`, '')
  return (await machineName(ports)) ?? name
}
