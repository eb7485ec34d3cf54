import { GUTTER_CELLS, type PaneView } from '../model/pane.ts'
import { Cards } from './cards.tsx'
import { Decisions } from './decisions.tsx'
import type { Screen } from './elements.ts'
import { Context, Spending } from './figures.tsx'
import { Section } from './section.tsx'
import { Words } from './words.tsx'

export function Pane({ ui, view }: { ui: Screen; view: PaneView }) {
  const { Box } = ui
  const { direction, marginCells, mainColumns, sideColumns } = view.layout
  return (
    <Box flexDirection="column" paddingX={marginCells}>
      <Words ui={ui} line={view.banner} wrap="truncate-end" />
      <Box flexDirection={direction} columnGap={GUTTER_CELLS} rowGap={1}>
        <Box flexDirection="column" width={mainColumns} rowGap={1}>
          <Section ui={ui} title={view.cards.heading} aside={view.hint} columns={mainColumns}>
            <Cards ui={ui} view={view.cards} />
          </Section>
          {view.decisions.length > 0 && (
            <Section ui={ui} title="Decisions" aside={view.saved} columns={mainColumns}>
              <Decisions ui={ui} views={view.decisions} />
            </Section>
          )}
        </Box>
        <Box flexDirection="column" width={sideColumns} rowGap={1}>
          <Context ui={ui} view={view.context} columns={sideColumns} />
          <Box flexDirection="column">
            <Spending ui={ui} view={view.spending} columns={sideColumns} />
            <Words ui={ui} line={view.footnote} />
          </Box>
        </Box>
      </Box>
    </Box>
  )
}
