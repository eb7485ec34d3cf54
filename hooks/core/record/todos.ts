import { type Fields, fieldsOf, listOf, stringOf } from '../fields.ts'
import type { CallEvent } from '../ledger/event.ts'
import { phrase } from '../text.ts'
import type { Facts, Todo } from './facts.ts'

const MAX_TODOS = 100
const MAX_TODO_CHARS = 300

const statusOf = (status: unknown): Todo['status'] =>
  status === 'completed' || status === 'in_progress' ? status : 'pending'

const textOf = ({ content, subject, description }: Fields) =>
  phrase([content, subject, description].map(stringOf).filter(Boolean).join(': '), MAX_TODO_CHARS)

function todosAfter(todos: readonly Todo[], { tool, input, result, output }: CallEvent): readonly Todo[] {
  if (tool === 'TodoWrite')
    return listOf(input.todos).map((todo) => ({ id: '', text: textOf(todo), status: statusOf(todo.status) }))
  if (tool === 'TaskCreate') {
    const [id, text] = [stringOf(fieldsOf(result.task).id) || (/#(\d+)/.exec(output)?.[1] ?? ''), textOf(input)]
    // A fresh session numbers its tasks from 1 again.
    const others = todos
      .filter((todo) => todo.text !== text)
      .map((todo) => (todo.id === id ? { ...todo, id: '' } : todo))
    return [...others, { id, text, status: 'pending' }]
  }
  return todos.flatMap((todo) => {
    if (todo.id !== String(input.taskId)) return [todo]
    const text = input.subject === undefined ? todo.text : textOf(input)
    return input.status === 'deleted' ? [] : [{ ...todo, text, status: statusOf(input.status ?? todo.status) }]
  })
}

/** Past the bound, finished to-dos go first, then the furthest off. */
export function afterTodo(facts: Facts, event: CallEvent): Facts {
  const all = todosAfter(facts.todos, event)
  const excess = Math.max(0, all.length - MAX_TODOS)
  const spare = new Set(all.filter((todo) => todo.status === 'completed').slice(0, excess))
  const todos = all.filter((todo) => !spare.has(todo)).slice(0, MAX_TODOS)
  const earlier = event.tool === 'TodoWrite' ? 0 : facts.dropped.todos
  return { ...facts, todos, dropped: { ...facts.dropped, todos: earlier + excess } }
}
