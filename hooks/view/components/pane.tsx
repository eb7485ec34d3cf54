import { GUTTER_CELLS, type PaneView } from '../model/pane.ts'
import { Cards } from './cards.tsx'
import { Decisions } from './decisions.tsx'
import type { Screen } from './elements.ts'
import { Context, Spending } from './figures.tsx'
import { RulePreview, Rules } from './rules.tsx'
import { Section } from './section.tsx'
import { Words } from './words.tsx'

type Props = { ui: Screen; view: PaneView }

/** What the user acts on. A rule's preview takes all of it, so that a short pane still shows the text. */
function Main({ ui, view }: Props) {
  const [columns, { preview, rules }] = [view.layout.mainColumns, view.rules]
  if (preview)
    return (
      <Section ui={ui} title={preview.heading} aside={view.hint} columns={columns}>
        <RulePreview ui={ui} view={preview} columns={columns} />
      </Section>
    )
  return (
    <ui.Box flexDirection="column" rowGap={view.gapRows}>
      <Section ui={ui} title={view.cards.heading} aside={view.hint} columns={columns}>
        <Cards ui={ui} view={view.cards} />
      </Section>
      {view.decisions.length > 0 && (
        <Section ui={ui} title="Decisions" aside={view.saved} columns={columns}>
          <Decisions ui={ui} views={view.decisions} />
        </Section>
      )}
      {rules.length > 0 && (
        <Section ui={ui} title="Rules" aside={[]} columns={columns}>
          <Rules ui={ui} view={view.rules} />
        </Section>
      )}
    </ui.Box>
  )
}

export function Pane({ ui, view }: Props) {
  const { Box } = ui
  const { direction, marginCells, mainColumns, sideColumns } = view.layout
  return (
    <Box flexDirection="column" paddingX={marginCells}>
      <Words ui={ui} line={view.banner} wrap="truncate-end" />
      <Box flexDirection={direction} columnGap={GUTTER_CELLS} rowGap={1}>
        <Box flexDirection="column" width={mainColumns}>
          <Main ui={ui} view={view} />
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
