import type { Call } from '../../ledger/call.ts'
import { hasRole, stepsIn } from './steps.ts'

/** Whether a call stages, commits or publishes: a check around it is the one that guards the commit. */
export const isCommitting = (call: Call) =>
  hasRole(call, 'commit') || hasRole(call, 'publish') || stepsIn(call).some(({ text }) => text.startsWith('git add '))
