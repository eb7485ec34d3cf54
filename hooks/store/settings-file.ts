import type { Disk } from './disk.ts'
import { draft, encode, type Kind, readStored, StoreError } from './stored.ts'

export type SettingsFile<Value> = {
  path: string
  /** `initial` when the file does not exist. Rejects with a StoreError when it cannot be used. */
  read(): Promise<Value>
  /**
   * Replaces the file in one step, and resolves to what was written. A file that cannot be read is left as it is.
   * Updates through one object take turns; between two processes, the later write stands.
   */
  update(change: (value: Value) => Value): Promise<Value>
}

/** A small validated file, `name` being its path inside the store's folder. */
export function settingsFile<Value extends { format: number }>(
  disk: Disk,
  storeDir: string,
  name: string,
  schema: Kind<Value>['schema'],
  initial: Value,
): SettingsFile<Value> {
  const [path, kind] = [`${storeDir}/${name}`, { format: initial.format, schema }]
  let latest: Promise<unknown> = Promise.resolve()
  const read = async () => {
    const value = await readStored(disk, kind, path)
    if (value instanceof StoreError) throw value
    return value ?? initial
  }
  const update = (change: (value: Value) => Value) => {
    const write = async () => {
      const { text, value } = encode(kind, change(await read()))
      await disk.rename(await draft(disk, storeDir, text), path)
      return value
    }
    const turn = latest.then(write, write)
    latest = turn
    return turn
  }
  return { path, read, update }
}
