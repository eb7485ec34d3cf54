import type { Step } from './step.ts'

/** The commands of one shell line in order, begun in `cwd`. */
export function stepsOf(command: string, cwd: string): readonly Step[] {
  return [{ role: 'other', text: command, dir: cwd, isFiltered: false, writes: 'unknown' }]
}
