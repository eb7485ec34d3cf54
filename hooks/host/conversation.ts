import type { EngineInterface } from 'claude-code'
import type { Event } from '../core/event.ts'
import { resolvePath } from '../core/paths.ts'
import { INITIAL } from '../core/state.ts'
import { step } from '../core/step.ts'
import { readTranscript } from '../transcript/read.ts'
import { hostDisk } from './disk.ts'
import { dispatch, fault, type Session } from './session.ts'

/** Reads the window's size, the fixed overhead and the CLAUDE.md files, any of which can change between turns. */
export async function measure($: EngineInterface, session: Session): Promise<void> {
  const { context } = await $.session.usage({ breakdown: 'summary' })
  const { memoryFiles = [], mcpTools = [] } = context.breakdown ?? {}
  const sum = (parts: readonly { tokens: number }[]) => parts.reduce((tokens, part) => tokens + part.tokens, 0)
  const [memoryTokens, mcpTokens] = [sum(memoryFiles), sum(mcpTools.filter((tool) => tool.isLoaded))]
  await dispatch($, session, { kind: 'measured', windowTokens: context.window, memoryTokens, mcpTokens })
  const texts = await Promise.all(memoryFiles.map(({ path }) => hostDisk($).read(path)))
  await dispatch($, session, { kind: 'instructed', text: texts.join('\n') })
}

/** Replays what happened before longhaul was there, and then the live events since, without repeating any effect. */
async function adopt($: EngineInterface, session: Session, since: readonly Event[]): Promise<void> {
  const startedAtMs = Date.now()
  const { transcriptPath } = await $.session.info()
  if (transcriptPath === '' || !(await $.fs.exists(transcriptPath))) return
  let state = INITIAL
  await readTranscript(hostDisk($), resolvePath('', transcriptPath), (event) => {
    if (event.atMs < startedAtMs) state = step(state, event).state
  })
  if (session.adoption?.since !== since) return
  session.state = since.reduce((before, event) => step(before, event).state, state)
  $.ui.invalidate('ui.render')
}

/** Follows the host to the conversation that it is in now. `/clear` and `/resume` change it with no `session.start`. */
export async function follow($: EngineInterface, session: Session): Promise<void> {
  const [id, root] = await Promise.all([$.session.id(), $.session.root()])
  if (id === session.id) return
  const since: Event[] = []
  const done = adopt($, session, since)
    .catch((error) => fault($, session, 'reading the transcript', error))
    .finally(() => {
      if (session.adoption?.since === since) session.adoption = undefined
    })
  Object.assign(session, { id, state: INITIAL, adoption: { since, done } })
  await dispatch($, session, { kind: 'opened', root })
  measure($, session).catch((error) => fault($, session, 'measuring the context', error))
}
