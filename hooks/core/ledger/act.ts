import { countOf, listOf, stringOf } from '../fields.ts'
import { resolvePath } from '../paths.ts'
import type { CallEvent } from './event.ts'
import { type Report, reportOf } from './shell/report.ts'
import type { Step } from './shell/step.ts'
import { stepsOf } from './shell/steps.ts'

export type Change = { from: string; to: string }

/** What a call did, whatever its tool is named in this version of Claude Code. */
export type Act =
  | { kind: 'read'; path: string; offset?: number; limit?: number }
  | { kind: 'edit'; path: string; changes: readonly Change[] }
  | { kind: 'write'; path: string; content: string }
  /** `report` is there when a step is a check. */
  | { kind: 'shell'; command: string; steps: readonly Step[]; report?: Report; isBackground: boolean }
  | { kind: 'search' }
  | { kind: 'agent'; brief: string; isBackground: boolean }
  | { kind: 'workflow' }
  /** Looks at a background task's output. */
  | { kind: 'peek'; taskId: string; isBlocking: boolean }
  | { kind: 'stop'; taskId: string }
  | { kind: 'todo' }
  /** Waits for the user: a question, or a plan to approve. */
  | { kind: 'ask' }
  | { kind: 'other' }

const changeOf = (edit: CallEvent['input']): Change => ({
  from: stringOf(edit.old_string),
  to: stringOf(edit.new_string ?? edit.new_source),
})

function shellAct({ input, output, cwd, result }: CallEvent): Act {
  const command = stringOf(input.command)
  const steps = stepsOf(command, cwd)
  const isBackground = input.run_in_background === true || result.backgroundTaskId !== undefined
  const isChecked = !isBackground && steps.some((step) => step.role === 'check')
  return { kind: 'shell', command, steps, report: isChecked ? reportOf(output) : undefined, isBackground }
}

export function actOf(event: CallEvent): Act {
  const { tool, input, result } = event
  const path = () => resolvePath(event.cwd, stringOf(input.file_path ?? input.notebook_path))
  const taskId = () => stringOf(input.task_id ?? input.bash_id ?? input.shell_id ?? input.agentId)
  switch (tool) {
    case 'Read':
      return { kind: 'read', path: path(), offset: countOf(input.offset), limit: countOf(input.limit) }
    case 'Edit':
    case 'NotebookEdit':
      return { kind: 'edit', path: path(), changes: [changeOf(input)] }
    case 'MultiEdit':
      return { kind: 'edit', path: path(), changes: listOf(input.edits).map(changeOf) }
    case 'Write':
      return { kind: 'write', path: path(), content: stringOf(input.content) }
    case 'Bash':
    case 'PowerShell':
      return shellAct(event)
    case 'Grep':
    case 'Glob':
    case 'LS':
    case 'LSP':
      return { kind: 'search' }
    case 'Agent':
    case 'Task':
      return {
        kind: 'agent',
        brief: stringOf(input.prompt),
        isBackground: input.run_in_background === true || result.isAsync === true,
      }
    case 'Workflow':
      return { kind: 'workflow' }
    case 'TaskOutput':
    case 'AgentOutputTool':
      return { kind: 'peek', taskId: taskId(), isBlocking: input.block !== false }
    case 'BashOutput':
    case 'GetTask':
      return { kind: 'peek', taskId: taskId(), isBlocking: input.block === true }
    case 'TaskStop':
    case 'KillShell':
    case 'KillBash':
      return { kind: 'stop', taskId: taskId() }
    case 'TodoWrite':
    case 'TaskCreate':
    case 'TaskUpdate':
      return { kind: 'todo' }
    case 'AskUserQuestion':
    case 'ExitPlanMode':
    case 'EnterPlanMode':
      return { kind: 'ask' }
    default:
      return { kind: 'other' }
  }
}
