import { stringOf } from '../core/fields.ts'
import { baseName } from '../core/paths.ts'
import type { Disk } from '../store/disk.ts'
import { Rows } from './rows.ts'

export type AgentFile = { path: string; startTime: string }

const TRANSCRIPT = /\.jsonl(?:\.gz)?$/
const MAX_DEPTH = 3

export const isTranscriptName = (name: string) => TRANSCRIPT.test(name)

export const isAgentName = (name: string) => name.startsWith('agent-') && isTranscriptName(name)

async function agentFilesIn(disk: Disk, dir: string, depth: number): Promise<string[]> {
  const found = (await disk.list(dir)).map(async ({ name, isDir }) => {
    if (isDir) return depth > 0 ? agentFilesIn(disk, `${dir}/${name}`, depth - 1) : []
    return isAgentName(name) ? [`${dir}/${name}`] : []
  })
  return (await Promise.all(found)).flat()
}

/** The files of a session's subagents, in the order that they began: under its own folder, or beside it with its id. */
export async function agentFilesOf(disk: Disk, path: string, sessionId: string): Promise<readonly AgentFile[]> {
  const name = baseName(path)
  if (isAgentName(name)) return []
  const own = await agentFilesIn(disk, `${path.replace(TRANSCRIPT, '')}/subagents`, MAX_DEPTH)
  const beside = await agentFilesIn(disk, path.slice(0, -name.length - 1), 0)
  const files: AgentFile[] = []
  for (const file of [...own, ...beside]) {
    const rows = new Rows(disk, file, { rows: 0, damaged: 0 })
    await rows.fill()
    if (own.includes(file) || stringOf(rows.head?.sessionId) === sessionId)
      files.push({ path: file, startTime: rows.time })
    await rows.close()
  }
  return files.sort((a, b) => a.startTime.localeCompare(b.startTime))
}
