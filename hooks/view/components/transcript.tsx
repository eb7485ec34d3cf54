import type { Elements } from 'claude-code'
import { inTokens } from '../../core/amounts.ts'
import { tokensOf } from '../../core/text.ts'
import type { Paper } from './elements.ts'

/** Stands in the transcript for a record, which is long and meant for Claude. */
export function FoldedRecord({ ui: { Box, Text }, chars }: { ui: Paper; chars: number }) {
  return (
    <Box marginTop={1}>
      <Text dimColor>{`◇ longhaul's record, ${inTokens(tokensOf(chars))} tokens (ctrl+o to read it)`}</Text>
    </Box>
  )
}

/** Claude's last answer before a handover, which cleared the screen. */
export function LastAnswer({ ui, text }: { ui: Paper & Pick<Elements['terminal'], 'Markdown'>; text: string }) {
  const { Box, Text, Markdown } = ui
  return (
    <Box flexDirection="column" marginTop={1}>
      <Text dimColor>◇ Claude's last answer, from before the handover:</Text>
      <Box paddingLeft={2}>
        <Markdown text={text} />
      </Box>
    </Box>
  )
}
