import type { EngineInterface } from 'claude-code'
import { appended } from '../core/bounded.ts'
import type { Effect } from '../core/effect.ts'
import type { Event, Happening } from '../core/event.ts'
import { MAIN } from '../core/ledger/event.ts'
import { INITIAL, type State } from '../core/state.ts'
import { step } from '../core/step.ts'
import { phrase } from '../core/text.ts'
import { Queue } from './queue.ts'

/** All that the plugin holds between hooks. */
export type Session = {
  /** The host's id for the conversation that `state` is about. */
  id: string
  state: State
  /** Set while the transcript is being read: the live events since, to be replayed on top of it. */
  adoption?: { since: Event[]; done: Promise<void> }
  /** Effects that no hook waits for. */
  background: Queue<{ id: string; effect: Effect }>
  /** What went wrong inside longhaul, newest last. */
  faults: readonly string[]
  isDebugging: boolean
}

const MAX_FAULTS = 10

export const newSession = (): Session => ({
  id: '',
  state: INITIAL,
  background: new Queue(),
  faults: [],
  isDebugging: false,
})

export const causeOf = (error: unknown) => phrase(error instanceof Error ? error.message : String(error), 300)

/** Notes a failure of longhaul's own, for `/saver debug`. The session goes on. */
export function fault($: EngineInterface, session: Session, doing: string, error: unknown): void {
  const line = `${doing}: ${causeOf(error)}`
  session.faults = appended(session.faults, [line], MAX_FAULTS)
  $.ui.log(line, { to: session.isDebugging ? 'transcript' : 'debug' })
}

/** A request or a call shows only once its reply is in, unless it changed a card. */
const isDrawn = (event: Event, before: State, after: State) =>
  (event.kind !== 'call' && event.kind !== 'request') || after.habits.cards !== before.habits.cards

async function tell($: EngineInterface, loop: string, text: string): Promise<void> {
  const agentId = loop === MAIN ? undefined : loop
  const { deny } = await $.session.append({ agentId, message: { type: 'user', content: [{ type: 'text', text }] } })
  if (deny !== undefined) throw new Error(deny)
}

/** Takes one step. Resolves once any text for the model is on its way, and never rejects. */
export async function dispatch($: EngineInterface, session: Session, happening: Happening): Promise<void> {
  try {
    const [before, event] = [session.state, { ...happening, atMs: Date.now() }]
    const { state, effects } = step(before, event)
    session.state = state
    session.adoption?.since.push(event)
    if (isDrawn(event, before, state)) $.ui.invalidate('ui.render')
    for (const effect of effects) {
      await tell($, effect.loop, effect.text).catch((error) => fault($, session, `telling ${effect.loop}`, error))
    }
  } catch (error) {
    fault($, session, happening.kind, error)
  }
}
