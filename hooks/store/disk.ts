export type Entry = { name: string; isDir: boolean; bytes: number; changedAtMs: number }

/** With `names`, the rest of each entry may be left at zero, which spares a look at every file. */
export type Detail = 'names' | 'all'

/** The file system, as Claude Code and Node both provide it. Paths are absolute; a failure rejects. */
export type Disk = {
  /** What a folder holds; nothing when it does not exist. */
  list(dir: string, detail?: Detail): Promise<readonly Entry[]>
  /** A file's bytes in pieces, for a file of any size. */
  stream(path: string): AsyncIterable<Uint8Array>
  /** A small file's text; undefined when it does not exist. */
  read(path: string): Promise<string | undefined>
  /** Creates missing folders. */
  write(path: string, text: string): Promise<void>
  /** Replaces `to` in one step, and creates missing folders. */
  rename(from: string, to: string): Promise<void>
  /** Resolves too when the file is already gone. */
  remove(path: string): Promise<void>
}
