import { cut } from '../../hooks/view/cells.ts'

const QUIET_MS = 500
const REDRAW_MS = 100

/** One line on stderr that rewrites itself. It shows only on a terminal, and only once a run has proved long. */
export function startProgress() {
  let dueMs = performance.now() + QUIET_MS
  let shown = ''
  function write(text: string) {
    if (process.stderr.isTTY && text !== shown) process.stderr.write(`\r\x1b[K${text}`)
    shown = text
  }
  return {
    show(text: string) {
      if (performance.now() < dueMs) return
      dueMs = performance.now() + REDRAW_MS
      write(cut(text, (process.stderr.columns || 80) - 1))
    },
    clear: () => write(''),
  }
}
