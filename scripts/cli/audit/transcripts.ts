import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { isAgentName, isTranscriptName } from '../../../hooks/transcript/agents.ts'
import { configDir } from '../config-dir.ts'
import { nodeDisk } from '../disk.ts'

const MAX_FOLDER_CHARS = 200

/** The folder in which Claude Code keeps the transcripts of sessions started in `project`. */
export function transcriptFolderOf(project: string): string {
  const path = project.normalize('NFC')
  const name = path.replace(/[^a-zA-Z0-9]/g, '-')
  const hash = path.split('').reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0)
  const short = `${name.slice(0, MAX_FOLDER_CHARS)}-${Math.abs(hash).toString(36)}`
  return join(configDir(), 'projects', name.length > MAX_FOLDER_CHARS ? short : name)
}

/** The sessions in a folder, oldest first. A subagent's file is read with its session. */
export async function transcriptsIn(folder: string): Promise<string[]> {
  return (await nodeDisk.list(folder))
    .filter(({ name, isDir }) => !isDir && isTranscriptName(name) && !isAgentName(name))
    .sort((a, b) => a.changedAtMs - b.changedAtMs || a.name.localeCompare(b.name))
    .map(({ name }) => join(folder, name))
}

export const isFolder = async (path: string) => (await stat(path)).isDirectory()
