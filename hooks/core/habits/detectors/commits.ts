import type { Call } from '../../ledger/call.ts'
import { hasRole, stepsIn } from './steps.ts'

/** Whether a call stages, commits or publishes: a check around it is the one that guards the commit. */
export const isCommitting = (call: Call) =>
  hasRole(call, 'commit') || hasRole(call, 'publish') || stepsIn(call).some(({ text }) => text.startsWith('git add '))

export const speaksOfCommit = (text: string) => /commit|push|\bPRs?\b|コミット|提交|коммит|커밋/i.test(text)

/** Whether a call looks over the pending changes, as one does ahead of a commit. */
export const isReviewing = (call: Call) => stepsIn(call).some(({ text }) => /^git (?:status|diff)\b/.test(text))
