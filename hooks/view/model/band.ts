import { counted, inPercent } from '../../core/amounts.ts'
import { isOpen, standingFixes, titleOf } from '../../core/habits/card.ts'
import { runningWorkflow } from '../../core/judges/workflow.ts'
import type { State } from '../../core/state.ts'
import { type Control, cellsOfControls } from '../control.ts'
import { fitting, prose, span } from '../line.ts'
import { currentCard, decisionsOn, factsOf } from './cards.ts'
import { handoverAhead, handoverOffer, handoverWait } from './handover.ts'
import { type BandView, remark } from './remark.ts'
import { restoreOffer } from './restore.ts'
import { savingsOf } from './savings.ts'

type Speaker = (state: State, columns: number, nowMs: number) => BandView | undefined

const MIN_ROOMY_COLUMNS = 80
/** The end of a title that only gives an example. */
const EXAMPLE = /, (?:as in|as with|like|such as) .*/

function findings(state: State, columns: number): BandView | undefined {
  const card = currentCard(state)
  if (!card) return undefined
  const [fix, reword, ignore] = decisionsOn(card.number)
  const others = state.habits.cards.filter(isOpen).length - 1
  const isTight = columns < MIN_ROOMY_COLUMNS
  const more = `${isTight ? '' : 'Pane '}+${others}`
  // A digit fires from an empty prompt, where a low one may be the answer to a numbered question of Claude's.
  const controls: readonly Control[] = [
    { ...fix, hotkey: '7' },
    ...(isTight ? [] : [{ ...reword, hotkey: '8' }]),
    { ...ignore, hotkey: '9' },
    { id: 'pane', label: others > 0 ? more : 'Pane', hotkey: '0', intent: { kind: 'open-pane' } },
  ]
  const room = columns - cellsOfControls(controls)
  const titled = (text: string) => [span('◉ ', 'warning'), ...prose(text)]
  const [title, facts] = [titleOf(card), factsOf(card.tally)]
  const withFacts = (count: number) => [...titled(title), span(`  ${facts.slice(0, count).join(' · ')}`, 'faint')]
  const short = title.replace(/^Claude keeps /, 'Keeps ').replace(/^A subagent /, 'Agent ')
  const titles = [title, short, short.replace(EXAMPLE, '')].map(titled)
  return { text: fitting(room, withFacts(3), withFacts(2), withFacts(1), ...titles), controls }
}

const fullness = ({ ledger: { loops, windowTokens } }: State) =>
  windowTokens > 0 && loops.main.contextTokens > 0 && `context ${inPercent(loops.main.contextTokens, windowTokens)}`

function savings(state: State, columns: number): BandView | undefined {
  const [saved] = savingsOf(state)
  return saved && remark([span(`✓ longhaul ${saved.text}`, saved.tone)], [fullness(state), '/saver'], columns)
}

function deadTurn({ ledger }: State, columns: number): BandView | undefined {
  const { status } = ledger.loops.main
  if (status !== 'error' && status !== 'refusal') return undefined
  const lead = span(`✕ Last turn ended in ${status === 'error' ? 'an API error' : 'a refusal'}`, 'bad')
  return remark([lead], ['type anything to continue'], columns)
}

function checking(state: State, columns: number): BandView | undefined {
  const { runs } = state.judges
  if (runs.length === 0) return undefined
  const subjects = runs.map(({ judge }) => (judge === 'habit judge' ? 'habits' : 'the process')).join(' and ')
  return remark([span(`◌ longhaul is checking ${subjects}`, 'accent')], [fullness(state)], columns)
}

function workflow(state: State, columns: number): BandView | undefined {
  const run = runningWorkflow(state)
  if (!run) return undefined
  const facts = [run.stage ?? '', counted(run.agents, 'agent'), counted(run.calls, 'call')]
  return remark([span(`▸ ${run.name}`, 'accent')], facts, columns)
}

function quiet(state: State, columns: number): BandView {
  const [fixes, { calls }] = [standingFixes(state.habits.cards).length, state.ledger.totals]
  const inForce = fixes > 0 && `${fixes} ${fixes === 1 ? 'fix' : 'fixes'} in force`
  const facts = [handoverWait(state), inForce, fullness(state), calls > 0 && counted(calls, 'call'), '/saver']
  return remark([span('○ longhaul', 'faint')], facts, columns)
}

/** By priority: the first with something to say has the band. */
const SPEAKERS: readonly Speaker[] = [
  handoverAhead,
  handoverOffer,
  deadTurn,
  restoreOffer,
  checking,
  findings,
  savings,
  workflow,
]

export const bandViewOf = (state: State, columns: number, nowMs: number): BandView =>
  SPEAKERS.reduce<BandView | undefined>((view, speaker) => view ?? speaker(state, columns, nowMs), undefined) ??
  quiet(state, columns)
