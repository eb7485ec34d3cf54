import type { TextProps } from 'claude-code'
import type { Line, Tone } from '../line.ts'
import type { Paper } from './elements.ts'

/** Colours are keys of the user's theme. */
export const STYLES = {
  plain: {},
  strong: { bold: true },
  faint: { color: 'inactive' },
  rule: { color: 'subtle' },
  accent: { color: 'claude' },
  code: { color: 'suggestion' },
  good: { color: 'success' },
  warning: { color: 'warning' },
  bad: { color: 'error' },
} as const satisfies Record<Tone, TextProps>

type Props = { ui: Paper; line: Line; wrap?: 'wrap' | 'truncate-end'; maxRows?: number }

/** A line in its tones. An empty one takes no row. */
export function Words({ ui: { Text }, line, wrap = 'wrap', maxRows }: Props) {
  if (line.length === 0) return null
  return (
    <Text wrap={wrap} maxLines={maxRows}>
      {line.map(({ text, tone }) => (
        <Text {...STYLES[tone]}>{text}</Text>
      ))}
    </Text>
  )
}

/** Lines whose cells must stay aligned, also where the surface's own face is proportional. */
export function Grid({ ui, lines }: { ui: Paper; lines: readonly Line[] }) {
  return (
    <ui.Box mono flexDirection="column">
      {lines.map((line) => (
        <Words ui={ui} line={line} wrap="truncate-end" />
      ))}
    </ui.Box>
  )
}
