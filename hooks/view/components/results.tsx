import { cut } from '../cells.ts'
import { span } from '../line.ts'
import type { ResultView } from '../model/results.ts'
import type { Screen } from './elements.ts'
import { Words } from './words.tsx'

type Props = {
  ui: Omit<Screen, 'act'>
  heading: string
  views: readonly ResultView[]
  columns: number
  resume(index: number): Promise<void>
}

/** The room that a button's key takes. */
const KEY_CELLS = 3

export function Results({ ui, heading, views, columns, resume }: Props) {
  const { Box, Button } = ui
  return (
    <Box flexDirection="column" rowGap={1}>
      <Words ui={ui} line={[span(heading, 'faint')]} />
      {views.map(({ title, facts, passage }, index) => (
        <Box flexDirection="column">
          <Button
            key={`result-${index}`}
            plain
            label={cut(title, columns - KEY_CELLS)}
            hotkey={`${index + 1}`}
            onPress={() => resume(index)}
          />
          <Box flexDirection="column" paddingLeft={KEY_CELLS}>
            <Words ui={ui} line={[span(facts, 'accent')]} wrap="truncate-end" />
            <Words ui={ui} line={passage === '' ? [] : [span(passage, 'faint')]} maxRows={2} />
          </Box>
        </Box>
      ))}
    </Box>
  )
}
