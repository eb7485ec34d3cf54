import type { RenderChildren } from 'claude-code'
import { cellsIn, type Line, span } from '../line.ts'
import type { Paper } from './elements.ts'
import { Grid } from './words.tsx'

type Props = { ui: Paper; title: string; aside: Line; columns: number; children?: RenderChildren }

/** A heading that is ruled to `columns`, with `aside` at its end where that fits. */
export function Section({ ui, title, aside, columns, children }: Props) {
  const room = columns - title.length - 1
  const end = aside.length > 0 && cellsIn(aside) + 2 <= room ? [span(' '), ...aside] : []
  const rule = span('─'.repeat(Math.max(0, room - cellsIn(end))), 'rule')
  return (
    <ui.Box flexDirection="column">
      <Grid ui={ui} lines={[[span(`${title} `, 'strong'), rule, ...end]]} />
      {children}
    </ui.Box>
  )
}
