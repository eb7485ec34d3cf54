import type { Event } from '../core/event.ts'
import { stringOf } from '../core/fields.ts'
import type { Disk } from '../store/disk.ts'
import { type AgentFile, agentFilesOf } from './agents.ts'
import { type LineCounts, Rows } from './rows.ts'
import { Translator } from './translator.ts'

export type Reading = LineCounts & { sessionId: string }

/**
 * Streams a session's transcript as events, with its subagents' files woven in by time.
 * `path` is absolute, with forward slashes. Rejects when a file cannot be read.
 */
export async function readTranscript(disk: Disk, path: string, emit: (event: Event) => void): Promise<Reading> {
  const counts = { rows: 0, damaged: 0 }
  const translator = new Translator(emit)
  const main = new Rows(disk, path, counts)
  let open = (await main.fill()) ? [main] : []
  let waiting: AgentFile[] = []
  let sessionId = ''
  while (open.length > 0 || waiting.length > 0) {
    const earliest = open.reduce<Rows | undefined>(
      (best, each) => (best && best.time <= each.time ? best : each),
      undefined,
    )
    const [due] = waiting
    if (due && (!earliest || due.startTime < earliest.time)) {
      waiting.shift()
      const rows = new Rows(disk, due.path, counts)
      if (await rows.fill()) open.push(rows)
    } else if (earliest?.head) {
      if (sessionId === '' && stringOf(earliest.head.sessionId) !== '') {
        sessionId = stringOf(earliest.head.sessionId)
        waiting = [...(await agentFilesOf(disk, path, sessionId))]
      }
      translator.take(earliest.head)
      earliest.advance()
      if (!earliest.head && !(await earliest.fill())) open = open.filter((rows) => rows !== earliest)
    }
  }
  translator.end()
  return { ...counts, sessionId }
}
