import type { Call } from '../../ledger/call.ts'
import { relativePath } from '../../paths.ts'
import { code } from '../../text.ts'
import { callCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { sincePrompt } from './streak.ts'

/** The latest of a file's earlier `changes` that `call` takes back. */
function undoneBy({ act }: Call, changes: readonly Call[]): Call | undefined {
  if (act.kind === 'edit') {
    const restored = new Map(act.changes.map(({ from, to }) => [from, to]))
    return changes.findLast(
      ({ act: other }) => other.kind === 'edit' && other.changes.some(({ from, to }) => restored.get(to) === from),
    )
  }
  const wrote = (call?: Call) => act.kind === 'write' && call?.act.kind === 'write' && call.act.content === act.content
  return wrote(changes.at(-2)) && !wrote(changes.at(-1)) ? changes.at(-1) : undefined
}

export const churn: Detector = {
  habit: 'churn',
  family: 'circles',
  // Taking a fix out once, to see its test fail, is good practice.
  minSightings: 2,
  sight(call, earlier, ledger) {
    const { act } = call
    if ((act.kind !== 'edit' && act.kind !== 'write') || call.outcome !== 'ok') return undefined
    const changes = sincePrompt(call, earlier).filter(
      (other) =>
        (other.act.kind === 'edit' || other.act.kind === 'write') &&
        other.act.path === act.path &&
        other.outcome === 'ok',
    )
    const undone = (change?: Call) => change && undoneBy(change, changes.slice(0, changes.indexOf(change)))
    const undoing = undoneBy(call, changes)
    if (!undoing) return undone(changes.at(-1)) ? 'clean' : undefined
    const made = undone(undoing)
    if (!made) return undefined
    const path = code(relativePath(ledger.root, act.path))
    return {
      // A change and its undoing are the same size, which tells them from another pair in the file.
      subject: `${call.loop} ${call.turn} ${act.path} ${act.kind === 'edit' ? call.inputTokens : ''}`,
      wasted: [call],
      innocent: [made, undoing],
      cost: callCost(call, ledger),
      title: `Claude keeps making and undoing one change in ${path}`,
      fix: `Stop switching ${path} between two versions. Work out why each one fails, then make one change that answers both, or ask.`,
    }
  },
}
