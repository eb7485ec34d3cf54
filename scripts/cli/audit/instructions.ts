import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

const NAMES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md']

/** A recorded directory may be another machine's, or another user's and closed to this one. */
const OUT_OF_REACH = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']

function textAt(path: string): string[] {
  try {
    return statSync(path).isFile() ? [readFileSync(path, 'utf8')] : []
  } catch (error) {
    if (OUT_OF_REACH.includes((error as NodeJS.ErrnoException).code ?? '')) return []
    throw error
  }
}

/** The CLAUDE.md files in a session's directory, else its AGENTS.md, as they are today, since a transcript does not hold them. */
export function instructionsIn(root: string): string {
  const texts = NAMES.flatMap((name) => textAt(join(root, name)))
  return (texts.length > 0 ? texts : textAt(join(root, 'AGENTS.md'))).join('\n')
}
