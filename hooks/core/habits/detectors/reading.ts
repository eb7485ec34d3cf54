import type { Call } from '../../ledger/call.ts'
import { stepsIn } from './steps.ts'

export type Reading = { path: string; isWhole: boolean }

/** The one file that a call printed, by the Read tool or in the shell. */
export function readingOf(call: Call): Reading | undefined {
  const { act } = call
  if (call.outcome !== 'ok') return undefined
  if (act.kind === 'read') return { path: act.path, isWhole: act.limit === undefined && act.offset === undefined }
  const steps = stepsIn(call)
  const step = steps[0]
  if (steps.length > 1 || step?.role !== 'read' || step.paths.length > 1 || !step.paths[0]) return undefined
  return { path: step.paths[0], isWhole: step.isWhole && !step.isFiltered }
}

const LINE_NUMBER = /^ {0,8}\d{1,8}[\t→]/gm

/** A reading's result without the host's reminders. */
export const linesRead = ({ output }: Call) => output.split('<system-reminder>', 1).join().trimEnd()

/** The file's own text in a reading's result. */
export const textRead = (call: Call) => linesRead(call).replace(LINE_NUMBER, '')
