import { type Call, writesOf } from '../../ledger/call.ts'
import type { Step } from '../../ledger/shell/step.ts'
import { stepsIn } from './steps.ts'

const PROSE = /\.(?:md|markdown|rst|adoc)$|\/(?:README|CHANGELOG|LICENSE|NOTES|TODO)(?:\.txt)?$|\/docs?\/[^/]+\.txt$/i
const LOG = /\.(?:log|out|output)$|^\/tmp\/[^/]+\.txt$/
const PASSIVE_ROLES: ReadonlySet<Step['role']> = new Set(['read', 'look', 'status', 'sleep'])
const PASSIVE_TOOLS = /^(?:Web|ToolSearch|TaskList|TaskGet)/

export const isProse = (path: string) => PROSE.test(path)

export const isLog = (path: string) => LOG.test(path)

export const isPassiveStep = (step: Step) => PASSIVE_ROLES.has(step.role) && step.writes.length === 0

/** Whether a call only looked or kept notes, so that nothing in the project or outside it can differ after it. */
export function isPassive(call: Call): boolean {
  const { kind } = call.act
  if (kind === 'shell') return stepsIn(call).every(isPassiveStep)
  return kind === 'read' || kind === 'search' || kind === 'peek' || kind === 'todo' || PASSIVE_TOOLS.test(call.tool)
}

/** Whether a call may have changed a file that `matters`. What the ledger cannot see into may have changed any. */
export function mayChange(call: Call, matters: (path: string) => boolean): boolean {
  const { kind } = call.act
  if (kind === 'read' || kind === 'search') return false
  if (kind === 'agent' || kind === 'workflow' || kind === 'ask' || kind === 'other') return !isPassive(call)
  const writes = writesOf(call)
  return writes === 'unknown' || writes.some(matters)
}
