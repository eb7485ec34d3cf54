import type { EngineInterface } from 'claude-code'
import type { Disk } from '../store/disk.ts'

declare global {
  interface Uint8ArrayConstructor {
    fromBase64(text: string): Uint8Array
  }
}

const PIECE_BYTES = 512 * 1024

/** Turns "there is no such file" into undefined, and leaves every other failure one. */
function absent(error: unknown): undefined {
  if (!/\b(?:ENOENT|ENOTDIR)\b/.test(String(error))) throw error
}

export async function* piecesOf($: EngineInterface, path: string, from = 0): AsyncGenerator<Uint8Array> {
  for (let offset = from; ; offset += PIECE_BYTES) {
    const { base64 } = await $.fs.read(path, { as: 'bytes', offset, length: PIECE_BYTES })
    const piece = Uint8Array.fromBase64(base64)
    yield piece
    if (piece.length < PIECE_BYTES) return
  }
}

export function hostDisk($: EngineInterface): Disk {
  return {
    async list(dir) {
      const entries = (await $.fs.list(dir).catch(absent)) ?? []
      return entries.map(({ name, kind, size, mtimeMs }) => ({
        name,
        isDir: kind === 'dir',
        bytes: size,
        changedAtMs: mtimeMs,
      }))
    },
    stream: (path) => piecesOf($, path),
    read: (path) => $.fs.read(path).catch(absent),
    write: (path, text) => $.fs.write(path, text),
    rename: (from, to) => $.fs.rename(from, to),
    remove: (path) => $.fs.remove(path).catch(absent),
  }
}
