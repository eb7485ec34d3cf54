import type { Control } from '../control.ts'
import type { Line } from '../line.ts'
import { Controls } from './controls.tsx'
import type { Screen } from './elements.ts'
import { Words } from './words.tsx'

type Props = { ui: Screen; text: Line; controls: readonly Control[]; isDim?: boolean }

/** One row, with its controls at the right end. The text is cut to leave them room. */
export function Row({ ui, text, controls, isDim }: Props) {
  return (
    <ui.Box columnGap={controls.length > 0 ? 2 : 0} justifyContent="space-between">
      <ui.Box flexShrink={1}>
        <Words ui={ui} line={text} wrap="truncate-end" />
      </ui.Box>
      <Controls ui={ui} controls={controls} isDim={isDim} />
    </ui.Box>
  )
}
