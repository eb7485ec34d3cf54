import type { EngineInterface } from 'claude-code'
import { readTranscript } from '../transcript/read.ts'
import { hostDisk, piecesOf } from './disk.ts'
import { dispatch, type Session, whereaboutsOf } from './session.ts'

const TAIL_BYTES = 1024 * 1024

export async function noteGoal($: EngineInterface, session: Session, args: string): Promise<void> {
  const words = args.trim()
  if (words !== '')
    await dispatch($, session, { kind: 'goal-set', isActive: !/^(?:clear|stop|off|reset|none|cancel)$/i.test(words) })
}

/** No hook is told that a goal was met, so this reads the end of the transcript. In doubt the goal still stands. */
export async function isGoalMet($: EngineInterface, session: Session): Promise<boolean> {
  const { transcript } = whereaboutsOf(session)
  if (!session.state.handover.hasGoal || transcript === '' || !(await $.fs.exists(transcript))) return false
  const from = Math.max(0, (await $.fs.stat(transcript)).size - TAIL_BYTES)
  let isMet = false
  await readTranscript(
    { ...hostDisk($), list: async () => [], stream: (path) => piecesOf($, path, from) },
    transcript,
    (event) => {
      if (event.kind === 'goal-set') isMet = !event.isActive
    },
  )
  return isMet
}
