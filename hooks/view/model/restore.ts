import { inTime } from '../../core/amounts.ts'
import { type Form, hasFacts } from '../../core/carry/carry.ts'
import type { State } from '../../core/state.ts'
import { phrase } from '../../core/text.ts'
import type { Control } from '../control.ts'
import { span } from '../line.ts'
import { type BandView, remark } from './remark.ts'

const MAX_BRANCH_CHARS = 40

/** An earlier record that Claude is about to be told of, and the choice of more or less of it. */
export function restoreOffer({ carry }: State, columns: number, nowMs: number): BandView | undefined {
  if (!carry.owed || !hasFacts(carry.owed.record)) return undefined
  const { form, record } = carry.owed
  const choice = (to: Form, label: string, hotkey: string): Control => ({
    id: `restore-${to}`,
    label,
    hotkey,
    intent: { kind: 'restored', form: to, record },
  })
  const lead = (text: string) => [span('↺ ', 'accent'), span(text)]
  const when = `${inTime(Math.max(0, nowMs - record.savedAtMs))} ago`
  const branch = record.git?.branch !== undefined && `on ${phrase(record.git.branch, MAX_BRANCH_CHARS)}`
  if (form === 'notice')
    return remark(lead('Earlier session'), [when, branch], columns, [
      choice('whole', 'Load it', '7'),
      choice('none', 'Dismiss', '9'),
    ])
  if (form === 'brief')
    return remark(lead('Claude gets a brief'), ['of what you cleared'], columns, [
      choice('whole', 'All of it', '7'),
      choice('none', 'None', '9'),
    ])
  return form === 'whole'
    ? remark(lead('Claude gets the record'), ['with your next message', when, branch], columns, [
        choice('none', 'None', '9'),
      ])
    : undefined
}
