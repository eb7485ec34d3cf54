import { counted, inPercent, inTokens } from '../../../hooks/core/amounts.ts'
import { total } from '../../../hooks/core/habits/cost.ts'
import { savingOf, type WhatIf } from '../../../hooks/core/handover/what-if.ts'
import { oneLine } from '../../../hooks/core/text.ts'
import { Card, Hanging } from '../../../hooks/view/components/card.tsx'
import { Context, Spending } from '../../../hooks/view/components/figures.tsx'
import { Section } from '../../../hooks/view/components/section.tsx'
import { Grid, Words } from '../../../hooks/view/components/words.tsx'
import { dotted, prose, span } from '../../../hooks/view/line.ts'
import { callLines, faceOf, insideBox } from '../../../hooks/view/model/cards.ts'
import { contextViewOf } from '../../../hooks/view/model/context.ts'
import { ESTIMATE_NOTE, estimated, inWords } from '../../../hooks/view/model/costs.ts'
import { recurrenceOf } from '../../../hooks/view/model/rules.ts'
import { spendingViewOf } from '../../../hooks/view/model/spending.ts'
import { columns, printed, paper as ui } from '../paper.ts'
import type { Project } from './projects.ts'
import type { Replay } from './replay.ts'
import type { Summary } from './summary.ts'

const CALL_ROWS = 5

function factsOf({ startMs, damaged, state }: Replay) {
  const { turns, calls, agents } = state.ledger.totals
  return dotted([
    startMs > 0 && span(new Date(startMs).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' }), 'faint'),
    span(counted(turns, 'prompt'), 'faint'),
    span(counted(calls, 'call'), 'faint'),
    agents > 0 && span(counted(agents, 'agent'), 'faint'),
    damaged > 0 && span(`${counted(damaged, 'damaged line')} skipped`, 'warning'),
  ])
}

function whatIfLine(whatIf: WhatIf) {
  const { aloneUsd, savedUsd } = savingOf(whatIf)
  const { length } = whatIf.handovers
  const change = `${savedUsd < 0 ? 'adding' : 'saving'} ${estimated(Math.abs(savedUsd))}`
  const outcome = `${counted(length, 'handover')}, ${change} (${inPercent(Math.abs(savedUsd), aloneUsd)} of input cost)`
  return [
    span(`Simulated on a ${inTokens(whatIf.windowTokens)} window: `, 'faint'),
    span(length > 0 ? outcome : 'no handover'),
  ]
}

/** One session, from the pane's components. Its path is on a line of its own, unbroken, so that it can be copied. */
export function sessionText(session: Replay): string {
  const { ledger, habits } = session.state
  const inside = { columns: insideBox(columns), rows: CALL_ROWS }
  const body = printed(
    <ui.Box flexDirection="column" rowGap={1}>
      <Words ui={ui} line={factsOf(session)} />
      <Section
        ui={ui}
        title={habits.cards.length > 0 ? counted(habits.cards.length, 'card') : 'No cards'}
        aside={[]}
        columns={columns}
      >
        {habits.cards.map((card) => (
          <Card
            key={card.habit}
            ui={ui}
            face={faceOf(card, ledger.totals.usd, inside.columns)}
            tone="warning"
            frame="boxed"
          >
            <Grid ui={ui} lines={callLines(card.tally.evidence, inside)} />
          </Card>
        ))}
      </Section>
      <Context ui={ui} view={contextViewOf(ledger, columns)} columns={columns} />
      <Words ui={ui} line={whatIfLine(session.whatIf)} />
      <Spending ui={ui} view={spendingViewOf(ledger, columns)} columns={columns} />
    </ui.Box>,
  )
  return `${oneLine(session.path)}\n${body}\n`
}

function Recurring({ project, sessions, patterns, rules }: Project) {
  return (
    <ui.Box flexDirection="column" marginBottom={1}>
      <Section
        ui={ui}
        title="Rules worth writing"
        aside={[span(counted(sessions, 'session'), 'faint')]}
        columns={columns}
      >
        <Words ui={ui} line={[span(oneLine(project), 'faint')]} />
      </Section>
      {patterns.map((pattern) => (
        <ui.Box key={pattern.subject} flexDirection="column" marginTop={1}>
          <Hanging ui={ui} lead={span('•', 'warning')}>
            <Words ui={ui} line={prose(pattern.title, 'strong')} />
            <Words ui={ui} line={recurrenceOf(pattern)} />
          </Hanging>
          <Hanging ui={ui} lead={span('→', 'good')}>
            <Words
              ui={ui}
              line={rules.includes(pattern) ? prose(pattern.text) : [span('Already in CLAUDE.md', 'faint')]}
            />
          </Hanging>
        </ui.Box>
      ))}
    </ui.Box>
  )
}

/** What recurs in each project, and what all the sessions come to. */
export function closingText(sessions: readonly Summary[], projects: readonly Project[]): string {
  const findings = sessions.flatMap((session) => session.findings)
  const [spent, wasted] = [total(...sessions.map(({ totals }) => totals)), total(...findings.map(({ cost }) => cost))]
  const found = `${counted(findings.length, 'card')} in ${counted(sessions.length, 'session')}`
  const share = `${inPercent(wasted.usd, spent.usd)} of ${estimated(spent.usd)}`
  return printed(
    <ui.Box flexDirection="column">
      {projects.map((project) => project.patterns.length > 0 && <Recurring key={project.project} {...project} />)}
      <Words
        ui={ui}
        line={dotted([span(found, 'strong'), findings.length > 0 && span(`${inWords(wasted)} (${share})`)])}
      />
      <Words ui={ui} line={[span(ESTIMATE_NOTE, 'faint')]} />
    </ui.Box>,
  )
}
