/** What a check's own output says, which holds even where a pipe hid the exit code. */
export type Report = {
  verdict: 'passed' | 'failed' | 'unknown'
  /** The run time that the runner printed. */
  printedMs?: number
  /** Failing tests by name. */
  failing: readonly string[]
}

export function reportOf(_output: string): Report {
  return { verdict: 'unknown', failing: [] }
}
