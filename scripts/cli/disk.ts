import { createReadStream, statSync } from 'node:fs'
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import type { Disk, Entry } from '../../hooks/store/disk.ts'

const PIECE_BYTES = 256 * 1024

/** Turns "there is no such file" into undefined, and leaves every other failure one. */
function absent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error
}

/** Synchronous, because a promise for each of thousands of files costs several times the look itself. */
function entryOf(dir: string, name: string): Entry[] {
  const stats = statSync(`${dir}/${name}`, { throwIfNoEntry: false })
  return stats ? [{ name, isDir: stats.isDirectory(), bytes: stats.size, changedAtMs: stats.mtimeMs }] : []
}

const makeFolderOf = (path: string) => mkdir(dirname(path), { recursive: true, mode: 0o700 })

export const nodeDisk: Disk = {
  async list(dir, detail) {
    const names = (await readdir(dir || '/').catch(absent)) ?? []
    if (detail === 'names') return names.map((name) => ({ name, isDir: false, bytes: 0, changedAtMs: 0 }))
    return names.flatMap((name) => entryOf(dir, name))
  },
  stream(path) {
    const file = createReadStream(path, { highWaterMark: PIECE_BYTES })
    // A failure in either stream reaches the reader through the last one, so the callback has nothing to do.
    return path.endsWith('.gz') ? pipeline(file, createGunzip({ chunkSize: PIECE_BYTES }), () => {}) : file
  },
  read: (path) => readFile(path, 'utf8').catch(absent),
  async write(path, text) {
    await makeFolderOf(path)
    await writeFile(path, text, { mode: 0o600 })
  },
  async rename(from, to) {
    await makeFolderOf(to)
    await rename(from, to)
  },
  remove: (path) => rm(path, { force: true }),
}
