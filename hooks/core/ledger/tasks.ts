import { renewed } from '../bounded.ts'
import { stringOf } from '../fields.ts'
import { phrase } from '../text.ts'
import type { Act } from './act.ts'
import type { CallEvent } from './event.ts'

/** Work that runs in the background. A `server` is a dev server or a watcher, which never ends by itself. */
export type Task = { id: string; kind: 'command' | 'server' | 'agent' | 'workflow'; label: string }

const MAX_TASKS = 64
const MAX_LABEL_CHARS = 160
const ANNOUNCED_ID = /(?:background with ID|agentId): ([\w-]+)/
const FINISHED = /<status>(?:completed|failed|killed|stopped)<\/status>/

function startedBy({ input, output, result }: CallEvent, act: Act): Task | undefined {
  const task = (kind: Task['kind'], label: unknown): Task | undefined => {
    const id = stringOf(result.backgroundTaskId ?? result.taskId ?? result.agentId) || ANNOUNCED_ID.exec(output)?.[1]
    return id === undefined ? undefined : { id, kind, label: phrase(stringOf(label), MAX_LABEL_CHARS) }
  }
  if (act.kind === 'workflow') return task('workflow', result.workflowName ?? input.name ?? 'workflow')
  if (act.kind === 'agent' && act.isBackground) return task('agent', input.description)
  if (act.kind !== 'shell' || !act.isBackground) return undefined
  return task(act.steps.some((step) => step.role === 'serve') ? 'server' : 'command', act.command)
}

export const withoutTask = (tasks: readonly Task[], id: string) =>
  tasks.some((task) => task.id === id) ? tasks.filter((task) => task.id !== id) : tasks

/** The tasks still running after a call. */
export function tasksAfter(tasks: readonly Task[], event: CallEvent, act: Act): readonly Task[] {
  if (event.isError) return tasks
  if (act.kind === 'stop' || (act.kind === 'peek' && FINISHED.test(event.output))) return withoutTask(tasks, act.taskId)
  const task = startedBy(event, act)
  return task ? renewed(tasks, task, (other) => other.id === task.id, MAX_TASKS) : tasks
}

/** The tasks that a `<task-notification>` reports as over. */
export const endedTasksIn = (text: string): readonly string[] =>
  text
    .split('<task-notification>')
    .slice(1)
    .flatMap((notice) => (FINISHED.test(notice) ? (/<task-id>([\w-]+)<\/task-id>/.exec(notice)?.[1] ?? []) : []))
