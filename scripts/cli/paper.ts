import type { RenderElement, TextProps } from 'claude-code'
import { Box, renderToString, Text } from 'ink'
import { createElement, type ReactElement } from 'react'
import type { Paper } from '../../hooks/view/components/elements.ts'

const PIPE_COLUMNS = 80
const MAX_COLUMNS = 100
const MIN_COLUMNS = 30

/** Claude Code's theme keys in the terminal's own palette, which suits a light background as well as a dark one. */
const COLORS: Record<string, string> = {
  inactive: 'gray',
  subtle: 'gray',
  claude: 'cyan',
  suggestion: 'blue',
  success: 'green',
  warning: 'yellow',
  error: 'red',
}

const inkColor = (key: string | undefined) => (key === undefined || process.env.NO_COLOR ? undefined : COLORS[key])

// The components are typed for the host and compiled to its global `h`. Here both are React's.
Object.assign(globalThis, { h: createElement })

/** The pane's elements, as Ink draws them. */
export const paper = {
  Box: (props: { borderColor?: string }) => createElement(Box, { ...props, borderColor: inkColor(props.borderColor) }),
  Text: ({ wrap, ...props }: TextProps) =>
    createElement(Text, {
      ...props,
      wrap: wrap === 'wrap' ? wrap : wrap && 'truncate-end',
      color: inkColor(props.color),
    }),
} as unknown as Paper

export const columns = Math.max(MIN_COLUMNS, Math.min(MAX_COLUMNS, process.stdout.columns || PIPE_COLUMNS))

/** A drawing as text, coloured only for a terminal. */
export const printed = (tree: RenderElement) => renderToString(tree as unknown as ReactElement, { columns })
