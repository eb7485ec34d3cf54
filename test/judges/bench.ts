import type { Effect } from '../../hooks/core/effect.ts'
import type { Event, Happening } from '../../hooks/core/event.ts'
import type { Run } from '../../hooks/core/judges/schedule.ts'
import { verdictOf } from '../../hooks/core/judges/verdict.ts'
import { settingsOf } from '../../hooks/core/settings.ts'
import { INITIAL, type State } from '../../hooks/core/state.ts'
import { step } from '../../hooks/core/step.ts'
import { eventsIn, SESSIONS } from './sessions.ts'

export const replyWith = (...findings: object[]) =>
  JSON.stringify({
    findings: findings.map((finding) => ({
      why: '',
      slug: 'slow',
      title: 'Claude dawdles',
      fix: 'Hurry.',
      ...finding,
    })),
    time: 'Mostly merges.',
    context: 'Mostly test output.',
  })

/** Stands in for the host: takes steps, and answers the judges' runs when told to. */
export class Bench {
  state: State
  readonly effects: Effect[] = []
  readonly runs: Run[] = []
  private atMs = 0

  constructor(options = {}) {
    this.state = { ...INITIAL, settings: settingsOf(options) }
  }

  take(...events: readonly (Happening | Event)[]): this {
    for (const event of events) {
      this.atMs = 'atMs' in event ? event.atMs : this.atMs
      const { state, effects } = step(this.state, { ...event, atMs: this.atMs })
      this.state = state
      this.effects.push(...effects)
      for (const effect of effects) if (effect.kind === 'judge' && effect.job === 'run') this.runs.push(effect.run)
    }
    return this
  }

  answer(run: Run, text: string, usd?: number) {
    const verdict = verdictOf(text, run, this.state)
    this.take({ kind: 'judged', run, verdict, usd })
    return verdict
  }
}

/** A made-up session at its end, with its judge's run under way. */
export function checked(name: string) {
  const session = SESSIONS[name]
  if (!session) throw new Error(`There is no session ${name}.`)
  const bench = new Bench().take(...eventsIn(session), { kind: 'check-asked', by: 'log' })
  const run = bench.runs.find(({ judge }) => judge === session.judge)
  if (!run) throw new Error(`${name} gives its judge nothing to look at.`)
  return { bench, run }
}
