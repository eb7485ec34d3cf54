import type { DecisionView } from '../model/decisions.ts'
import { Hanging } from './card.tsx'
import type { Screen } from './elements.ts'
import { Row } from './row.tsx'
import { Words } from './words.tsx'

const LEAD_CELLS = 6

export function Decisions({ ui, views }: { ui: Screen; views: readonly DecisionView[] }) {
  return (
    <ui.Box flexDirection="column">
      {views.map(({ number, mark, title, details, control }) => (
        <Hanging ui={ui} lead={{ ...mark, text: `${mark.text} ${number}` }} cells={LEAD_CELLS}>
          <Row ui={ui} text={title} controls={[control]} isDim />
          {details.map((line) => (
            <Words ui={ui} line={line} />
          ))}
        </Hanging>
      ))}
    </ui.Box>
  )
}
