import type { BandView } from '../model/remark.ts'
import type { Screen } from './elements.ts'
import { Row } from './row.tsx'

export function Band({ ui, view: { text, controls } }: { ui: Screen; view: BandView }) {
  return <Row ui={ui} text={text} controls={controls} />
}
