import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { isAgentName, isTranscriptName } from '../../../hooks/transcript/agents.ts'
import { configDir } from '../config-dir.ts'
import { nodeDisk } from '../disk.ts'

const MAX_FOLDER_CHARS = 200
const MAX_DEPTH = 2

/** The folder in which Claude Code keeps the transcripts of sessions started in `project`. */
export function transcriptFolderOf(project: string): string {
  const path = project.normalize('NFC')
  const name = path.replace(/[^a-zA-Z0-9]/g, '-')
  const hash = path.split('').reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0)
  const short = `${name.slice(0, MAX_FOLDER_CHARS)}-${Math.abs(hash).toString(36)}`
  return join(configDir(), 'projects', name.length > MAX_FOLDER_CHARS ? short : name)
}

/**
 * The sessions in a folder, oldest first; where it has none, those of the folders in it, as with a folder of projects.
 * A subagent's file is read with its session.
 */
export async function transcriptsIn(folder: string, depth = MAX_DEPTH): Promise<string[]> {
  const entries = (await nodeDisk.list(folder)).toSorted(
    (a, b) => a.changedAtMs - b.changedAtMs || a.name.localeCompare(b.name),
  )
  const sessions = entries.filter(({ name, isDir }) => !isDir && isTranscriptName(name) && !isAgentName(name))
  if (sessions.length > 0 || depth === 0) return sessions.map(({ name }) => join(folder, name))
  const inner = entries.filter(({ isDir }) => isDir).map(({ name }) => transcriptsIn(join(folder, name), depth - 1))
  return (await Promise.all(inner)).flat()
}

export const isFolder = async (path: string) => (await stat(path)).isDirectory()
