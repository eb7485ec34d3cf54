import { resolve } from 'node:path'
import type { Event } from '../../../hooks/core/event.ts'
import { reduceHabits } from '../../../hooks/core/habits/habits.ts'
import { reduceWhatIf, type WhatIf } from '../../../hooks/core/handover/what-if.ts'
import { reduceLedger } from '../../../hooks/core/ledger/ledger.ts'
import { resolvePath } from '../../../hooks/core/paths.ts'
import { reduceRules } from '../../../hooks/core/rules/rules.ts'
import { INITIAL, type State } from '../../../hooks/core/state.ts'
import { type Reading, readTranscript } from '../../../hooks/transcript/read.ts'
import { nodeDisk } from '../disk.ts'
import { instructionsIn } from './instructions.ts'
import { fittingWhatIf, type Simulation } from './simulation.ts'

export type Replay = Reading & { path: string; state: State; whatIf: WhatIf; startMs: number }

/** The file is readable and holds no conversation. */
export class NoSession extends Error {}

const dropEffect = () => {}

/** `step`, for the slices that an audit reads. */
function audited(before: State, event: Event): State {
  const ledger = reduceLedger(before.ledger, event)
  const habits = reduceHabits(before, event, ledger, dropEffect)
  const { settings, carry, handover, judges, spend, pane } = before
  const rules = reduceRules(before, event, { ledger, habits }, dropEffect)
  // Spelled out, since spreading the State for each event costs a twentieth of an audit.
  return { settings, ledger, habits, carry, handover, judges, rules, spend, pane }
}

/** What a recorded session ends in. `onRequest` hears how many requests have been read so far. */
export async function replay(
  path: string,
  simulation: Simulation,
  onRequest: (count: number) => void,
): Promise<Replay> {
  let [state, startMs] = [INITIAL, 0]
  let { whatIf, larger } = simulation
  const reading = await readTranscript(nodeDisk, resolvePath('', resolve(path)), (event) => {
    startMs ||= event.atMs
    const before = state.ledger
    state = audited(state, event)
    whatIf = reduceWhatIf(whatIf, event, before, state.ledger)
    larger &&= reduceWhatIf(larger, event, before, state.ledger)
    if (event.kind === 'request') onRequest(state.ledger.totals.requests)
    if (event.kind === 'opened')
      state = audited(state, { kind: 'instructed', text: instructionsIn(event.root), atMs: event.atMs })
  })
  const { turns, requests } = state.ledger.totals
  if (reading.rows + reading.damaged === 0) throw new NoSession('the file is empty')
  if (reading.rows === 0) throw new Error('not a Claude Code transcript (no line is one of its JSON rows)')
  if (turns + requests === 0) throw new NoSession('no Claude Code conversation in it (no prompt and no reply)')
  return { ...reading, path, state, whatIf: fittingWhatIf({ whatIf, larger }, state.ledger.curve), startMs }
}
