import { resolve } from 'node:path'
import { resolvePath } from '../../../hooks/core/paths.ts'
import { INITIAL, type State } from '../../../hooks/core/state.ts'
import { step } from '../../../hooks/core/step.ts'
import { type Reading, readTranscript } from '../../../hooks/transcript/read.ts'
import { nodeDisk } from '../disk.ts'
import { instructionsIn } from './instructions.ts'

export type Replay = Reading & { path: string; state: State; startMs: number }

/** The file is readable and holds no conversation. */
export class NoSession extends Error {}

/** The State that a recorded session ends in. `onRequest` hears how many requests have been read so far. */
export async function replay(path: string, onRequest: (count: number) => void): Promise<Replay> {
  let [state, startMs] = [INITIAL, 0]
  const reading = await readTranscript(nodeDisk, resolvePath('', resolve(path)), (event) => {
    startMs ||= event.atMs
    state = step(state, event).state
    if (event.kind === 'request') onRequest(state.ledger.totals.requests)
    if (event.kind === 'opened')
      state = step(state, { kind: 'instructed', text: instructionsIn(event.root), atMs: event.atMs }).state
  })
  const { turns, requests } = state.ledger.totals
  if (reading.rows + reading.damaged === 0) throw new NoSession('the file is empty')
  if (reading.rows === 0) throw new Error('not a Claude Code transcript (no line is one of its JSON rows)')
  if (turns + requests === 0) throw new NoSession('no Claude Code conversation in it (no prompt and no reply)')
  return { ...reading, path, state, startMs }
}
