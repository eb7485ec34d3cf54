import type { RenderChildren } from 'claude-code'
import { type Span, span } from '../line.ts'
import { type CardFace, NUMBER_CELLS } from '../model/cards.ts'
import type { Paper } from './elements.ts'
import { STYLES, Words } from './words.tsx'

type HangingProps = { ui: Paper; lead: Span; cells?: number; children?: RenderChildren }

/** `lead` in the margin, and the children in a column beside it. */
export function Hanging({ ui, lead, cells = NUMBER_CELLS, children }: HangingProps) {
  return (
    <ui.Box>
      <ui.Box width={cells} flexShrink={0}>
        <Words ui={ui} line={[lead]} />
      </ui.Box>
      <ui.Box flexDirection="column" flexGrow={1} width={0}>
        {children}
      </ui.Box>
    </ui.Box>
  )
}

type Props = { ui: Paper; face: CardFace; tone: 'warning' | 'rule'; frame: 'boxed' | 'bare'; children?: RenderChildren }

export function Card({ ui, face: { number, title, cost, fix, maxRows }, tone, frame, children }: Props) {
  const box = frame === 'boxed' ? { borderStyle: 'round', borderColor: STYLES[tone].color, paddingX: 1 } : {}
  return (
    <ui.Box flexDirection="column" {...box}>
      <Hanging ui={ui} lead={span(`${number}`, tone === 'rule' ? 'faint' : tone)}>
        <Words ui={ui} line={title} maxRows={maxRows?.title} />
        <Words ui={ui} line={cost} />
      </Hanging>
      {fix.length > 0 && (
        <Hanging ui={ui} lead={span('→', 'good')}>
          <Words ui={ui} line={fix} maxRows={maxRows?.fix} />
        </Hanging>
      )}
      <ui.Box flexDirection="column" paddingLeft={NUMBER_CELLS}>
        {children}
      </ui.Box>
    </ui.Box>
  )
}
