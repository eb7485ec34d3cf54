import { span } from '../line.ts'
import type { CardsView, CardView } from '../model/cards.ts'
import { Card, Hanging } from './card.tsx'
import { Controls } from './controls.tsx'
import type { Screen } from './elements.ts'
import { Row } from './row.tsx'
import { Grid, Words } from './words.tsx'

export const REWORDING_ID = 'rewording'

type Props = { ui: Screen; card: CardView; frame: CardsView['frame'] }

function OpenCard({ ui, card, frame }: Props) {
  const { number, controls } = card
  switch (card.form) {
    case 'folded':
      return (
        <ui.Box flexDirection="column" paddingX={frame === 'boxed' ? 2 : 0}>
          <Hanging ui={ui} lead={span(`${number}`, 'faint')}>
            <Row ui={ui} text={card.title} controls={controls} isDim />
          </Hanging>
        </ui.Box>
      )
    case 'waiting':
      return (
        <Card ui={ui} face={card} tone="rule" frame={frame}>
          <Controls ui={ui} controls={controls} isDim />
        </Card>
      )
    case 'current':
      return (
        <Card ui={ui} face={card} tone="warning" frame={frame}>
          <Controls ui={ui} controls={controls} />
          <Grid ui={ui} lines={card.calls} />
        </Card>
      )
    case 'rewording': {
      const send = (text: string) =>
        ui.act(text.trim() ? { kind: 'fix', card: number, text } : { kind: 'pane-turned', to: { kind: 'list' } })
      return (
        <Card ui={ui} face={{ ...card, fix: [] }} tone="warning" frame={frame}>
          <ui.Box flexDirection="column" width={card.columns}>
            <ui.Input key={REWORDING_ID} value={card.draft} submitLabel="send" autoFocus onSubmit={send} />
          </ui.Box>
          <Controls ui={ui} controls={controls} isDim />
        </Card>
      )
    }
  }
}

export function Cards({ ui, view: { note, cards, frame } }: { ui: Screen; view: CardsView }) {
  return (
    <ui.Box flexDirection="column">
      {note && <Words ui={ui} line={note} />}
      {cards.map((card) => (
        <OpenCard ui={ui} card={card} frame={frame} />
      ))}
    </ui.Box>
  )
}
