import { createReadStream } from 'node:fs'
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import type { Disk, Entry } from '../../hooks/store/disk.ts'

const PIECE_BYTES = 256 * 1024

/** Turns "there is no such file" into undefined, and leaves every other failure one. */
function absent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error
}

async function entryOf(dir: string, name: string): Promise<Entry[]> {
  const stats = await stat(join(dir, name)).catch(absent)
  return stats ? [{ name, isDir: stats.isDirectory(), bytes: stats.size, changedAtMs: stats.mtimeMs }] : []
}

export const nodeDisk: Disk = {
  async list(dir) {
    const names = (await readdir(dir || '/').catch(absent)) ?? []
    return (await Promise.all(names.map((name) => entryOf(dir || '/', name)))).flat()
  },
  stream(path) {
    const file = createReadStream(path, { highWaterMark: PIECE_BYTES })
    // A failure in either stream reaches the reader through the last one, so the callback has nothing to do.
    return path.endsWith('.gz') ? pipeline(file, createGunzip({ chunkSize: PIECE_BYTES }), () => {}) : file
  },
  read: (path) => readFile(path, 'utf8').catch(absent),
  async write(path, text) {
    await mkdir(dirname(path), { recursive: true })
    await writeFile(path, text, { mode: 0o600 })
  },
  rename,
  remove: (path) => rm(path, { force: true }),
}
