import type { ContextView } from '../model/context.ts'
import type { SpendingView } from '../model/spending.ts'
import type { Paper } from './elements.ts'
import { Section } from './section.tsx'
import { Grid, Words } from './words.tsx'

type Props<View> = { ui: Paper; view: View; columns: number }

export function Context({ ui, view: { size, chart, legend }, columns }: Props<ContextView>) {
  return (
    <Section ui={ui} title="Context" aside={size} columns={columns}>
      <Grid ui={ui} lines={[...chart, legend]} />
    </Section>
  )
}

export function Spending({ ui, view: { sum, table, notes }, columns }: Props<SpendingView>) {
  if (table.length + notes.length === 0) return null
  return (
    <Section ui={ui} title="Where it went" aside={sum} columns={columns}>
      <Grid ui={ui} lines={table} />
      {notes.map((line) => (
        <Words ui={ui} line={line} />
      ))}
    </Section>
  )
}
