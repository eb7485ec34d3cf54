import type { Event } from '../../hooks/core/event.ts'
import { readTranscript } from '../../hooks/transcript/read.ts'
import { transcriptsIn } from '../cli/audit/transcripts.ts'
import { nodeDisk } from '../cli/disk.ts'

export const CALLS = 2_000

/** The events of at least 2,000 calls, taken evenly from the openings of a folder's sessions, as though they were one. */
export async function eventsIn(folder: string): Promise<readonly Event[]> {
  const placed: { event: Event; depth: number }[] = []
  for (const path of (await transcriptsIn(folder)).sort()) {
    let depth = 0
    await readTranscript(nodeDisk, path, (event) => {
      if (depth < CALLS) placed.push({ event, depth })
      if (event.kind === 'call') depth++
    })
  }
  const depths = placed.filter(({ event }) => event.kind === 'call').map(({ depth }) => depth)
  const deepest = depths.sort((a, b) => a - b)[CALLS - 1]
  if (deepest === undefined) throw new Error(`${folder} holds ${depths.length} tool calls; ${CALLS} are needed.`)
  return placed.filter(({ depth }) => depth <= deepest).map(({ event }) => event)
}
