import { resolve } from 'node:path'
import { resolvePath } from '../../hooks/core/paths.ts'
import type { SessionRecord } from '../../hooks/core/record/record.ts'
import { INITIAL, type State } from '../../hooks/core/state.ts'
import { step } from '../../hooks/core/step.ts'
import { readTranscript } from '../../hooks/transcript/read.ts'
import { nodeDisk } from './disk.ts'
import { causeOf } from './exit.ts'

/** The State at a transcript's end. `stored`, the session's own record, stands for all that came before it was saved. */
export async function recorded(
  path: string,
  stored?: SessionRecord,
): Promise<{ state: State; id: string; transcript: string }> {
  const sinceMs = stored?.savedAtMs ?? Number.NEGATIVE_INFINITY
  let state = stored ? step(INITIAL, { kind: 'restored', form: 'own', record: stored, atMs: sinceMs }).state : INITIAL
  const transcript = resolvePath('', resolve(path))
  const { sessionId } = await readTranscript(nodeDisk, transcript, (event) => {
    if (event.kind === 'opened' || event.atMs > sinceMs) state = step(state, event).state
  }).catch((error) => Promise.reject(new Error(`${path}: ${causeOf(error)}`)))
  return { state, id: sessionId, transcript }
}
