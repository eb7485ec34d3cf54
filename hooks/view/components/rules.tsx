import type { PreviewView, RulesView } from '../model/rules.ts'
import { Hanging } from './card.tsx'
import { REWORDING_ID } from './cards.tsx'
import { Controls } from './controls.tsx'
import type { Screen } from './elements.ts'
import { Row } from './row.tsx'
import { STYLES, Words } from './words.tsx'

const LEAD_CELLS = 6
const FRAME_CELLS = 4

export function Rules({ ui, view }: { ui: Screen; view: RulesView }) {
  return (
    <ui.Box flexDirection="column">
      {view.rules.map(({ lead, title, details, controls }) => (
        <Hanging ui={ui} lead={lead} cells={LEAD_CELLS}>
          <Row ui={ui} text={title} controls={controls} isDim />
          {details.map((line) => (
            <Words ui={ui} line={line} />
          ))}
        </Hanging>
      ))}
      <Words ui={ui} line={view.more} />
    </ui.Box>
  )
}

export function RulePreview({ ui, view, columns }: { ui: Screen; view: PreviewView; columns: number }) {
  const { place, lines, refusal, rewording, controls, controlsAt } = view
  const choice = (
    <ui.Box flexDirection="column">
      <Words ui={ui} line={refusal} />
      <Controls ui={ui} controls={controls} />
    </ui.Box>
  )
  return (
    <ui.Box flexDirection="column">
      {controlsAt === 'top' && choice}
      <Words ui={ui} line={place} />
      <ui.Box flexDirection="column" borderStyle="round" borderColor={STYLES.accent.color} paddingX={1}>
        {lines.map((line) => (
          <Words ui={ui} line={line} />
        ))}
        {rewording && (
          <ui.Box flexDirection="column" width={columns - FRAME_CELLS}>
            <ui.Input
              key={REWORDING_ID}
              value={rewording.text}
              submitLabel="preview"
              autoFocus
              onSubmit={(text) => ui.act(rewording.intentOf(text))}
            />
          </ui.Box>
        )}
      </ui.Box>
      {controlsAt === 'bottom' && choice}
    </ui.Box>
  )
}
