import type { EngineInterface } from 'claude-code'
import type { FileKind, ProjectFiles } from '../store/project-file.ts'

/** What is at `path` itself. `$.fs.exists` would not do: it takes a link that leads nowhere for no file. */
export async function kindOfFile($: EngineInterface, path: string): Promise<FileKind> {
  try {
    const { kind, isLink } = await $.fs.stat(path)
    if (isLink) return 'link'
    return kind === 'file' ? 'file' : 'other'
  } catch (error) {
    if (/\b(?:ENOENT|ENOTDIR)\b/.test(String(error))) return 'missing'
    throw error
  }
}

export function projectFiles($: EngineInterface): ProjectFiles {
  return { kindOf: (path) => kindOfFile($, path), write: (path, text) => $.fs.write(path, text) }
}
