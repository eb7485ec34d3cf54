import type { Call } from '../../ledger/call.ts'
import type { Step } from '../../ledger/shell/step.ts'
import { relativePath } from '../../paths.ts'
import { code } from '../../text.ts'

const NO_STEPS: readonly Step[] = []

export const stepsIn = ({ act }: Call) => (act.kind === 'shell' ? act.steps : NO_STEPS)

/** The command line as typed, heredocs and pipes included. */
export const commandOf = ({ act }: Call) => (act.kind === 'shell' ? act.command : '')

export const reportIn = ({ act }: Call) => (act.kind === 'shell' ? act.report : undefined)

export const isBackground = ({ act }: Call) => 'isBackground' in act && act.isBackground

export const hasRole = (call: Call, role: Step['role']) => stepsIn(call).some((step) => step.role === role)

/** Whether a call ran the same command in the same directory, whatever it was piped into. */
export const hasRun = (call: Call, { text, dir }: Step) =>
  stepsIn(call).some((step) => step.text === text && step.dir === dir)

/** A step as it is typed from the project's root, for a card. */
export const quoted = ({ text, dir }: Pick<Step, 'text' | 'dir'>, root: string) =>
  dir === root ? code(text) : `${code(text)} in ${code(relativePath(root, dir))}`
