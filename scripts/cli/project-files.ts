import { lstatSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import type { ProjectFiles } from '../../hooks/store/project-file.ts'

/** Unlike the store's files, these get the user's ordinary permissions. */
export const projectFiles: ProjectFiles = {
  async kindOf(path) {
    const stats = lstatSync(path, { throwIfNoEntry: false })
    if (!stats) return 'missing'
    if (stats.isSymbolicLink()) return 'link'
    return stats.isFile() ? 'file' : 'other'
  },
  async write(path, text) {
    await mkdir(dirname(path), { recursive: true })
    await writeFile(path, text)
  },
}
