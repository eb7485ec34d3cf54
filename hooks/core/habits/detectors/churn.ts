import type { Call } from '../../ledger/call.ts'
import { relativePath } from '../../paths.ts'
import { code } from '../../text.ts'
import { callCost } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { hasRole } from './steps.ts'
import { after, sincePrompt } from './streak.ts'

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

/** Taking a working fix out, to see its test fail, is good practice. */
function provesTest(made: Call, undoing: Call, turn: readonly Call[]): boolean {
  const since = after(made, turn)
  const failedAt = since.findIndex((other) => other.outcome === 'failed' && hasRole(other, 'check'))
  return failedAt > since.indexOf(undoing)
}

export const churn: Detector = {
  habit: 'churn',
  family: 'circles',
  // One change made, undone and made again is a single occurrence.
  minSightings: 2,
  sight(call, earlier, ledger) {
    const { act } = call
    if ((act.kind !== 'edit' && act.kind !== 'write') || call.outcome !== 'ok') return undefined
    const turn = sincePrompt(call, earlier)
    const changes = turn.filter(
      (other) =>
        (other.act.kind === 'edit' || other.act.kind === 'write') &&
        other.act.path === act.path &&
        other.outcome === 'ok',
    )
    const undone = (change?: Call) => change && undoneBy(change, changes.slice(0, changes.indexOf(change)))
    const undoing = undoneBy(call, changes)
    if (!undoing) return undone(changes.at(-1)) ? 'clean' : undefined
    const made = undone(undoing)
    if (!made || provesTest(made, undoing, turn)) return undefined
    const path = code(relativePath(ledger.root, act.path))
    return {
      subject: `${call.loop} ${call.turn}`,
      wasted: [call],
      innocent: [made, undoing],
      cost: callCost(call, ledger),
      title: `Claude keeps making and undoing the same change, as in ${path}`,
      fix: `Stop switching code between two versions, as in ${path}. Work out why each one fails, then make one change that answers both, or ask.`,
    }
  },
}
