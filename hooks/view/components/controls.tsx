import type { Control } from '../control.ts'
import type { Screen } from './elements.ts'

type Props = { ui: Screen; controls: readonly Control[]; isDim?: boolean }

export function Controls({ ui: { Box, Button, act }, controls, isDim = false }: Props) {
  return (
    <Box columnGap={2} flexShrink={0} flexWrap="wrap">
      {controls.map(({ id, label, hotkey, intent }) => (
        <Button key={id} plain label={label} hotkey={hotkey} dimColor={isDim} onPress={() => act(intent)} />
      ))}
    </Box>
  )
}
