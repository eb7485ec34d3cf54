import { type Control, cellsOfControls } from '../control.ts'
import { cellsIn, type Line, span } from '../line.ts'

/** One line. `text` is cut where the controls need the room. */
export type BandView = { text: Line; controls: readonly Control[] }

/** `lead` and as many of `facts` as fit beside the controls. */
export function remark(
  lead: Line,
  facts: readonly (string | false)[],
  columns: number,
  controls: readonly Control[] = [],
): BandView {
  const spans = facts.flatMap((fact) => (fact ? [span(` · ${fact}`, 'faint')] : []))
  const fits = (_: unknown, index: number) =>
    cellsIn([...lead, ...spans.slice(0, index + 1)]) <= columns - cellsOfControls(controls)
  return { text: [...lead, ...spans.filter(fits)], controls }
}
