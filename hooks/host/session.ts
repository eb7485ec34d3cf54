import type { EngineInterface } from 'claude-code'
import { appended } from '../core/bounded.ts'
import type { Effect } from '../core/effect.ts'
import type { Event, Happening } from '../core/event.ts'
import { MAIN } from '../core/ledger/event.ts'
import type { Git } from '../core/record/git.ts'
import type { Place, SessionRecord } from '../core/record/record.ts'
import type { Settings } from '../core/settings.ts'
import { INITIAL, type State } from '../core/state.ts'
import { step } from '../core/step.ts'
import { causeOf } from '../core/text.ts'
import type { Machine } from './machine.ts'
import { Queue } from './queue.ts'

/** Where a conversation is kept, and what was last seen of its checkout. */
export type Whereabouts = { transcript: string; place: Promise<Place>; git?: Git; hasLooked?: boolean }

/** All that the plugin holds between hooks. */
export type Session = {
  /** The host's id for the conversation that `state` is about. */
  id: string
  state: State
  /** Both are there from `session.start` on. */
  machine?: Machine
  whereabouts?: Whereabouts
  /** Set while the transcript is being read: the live events since, to be replayed on top of it. */
  adoption?: { since: Event[]; done: Promise<void> }
  /** Settles once any earlier record has been looked for. */
  arrival?: Promise<void>
  /** The record of the conversation that has just been cleared. */
  cleared?: SessionRecord
  /** Effects that no hook waits for, each with the conversation that it belongs to. */
  background: Queue<{ id: string; effect: Exclude<Effect, { kind: 'tell' }> }>
  /** What went wrong inside longhaul, newest last. */
  faults: readonly string[]
  isDebugging: boolean
  redrawAskedAtMs: number
}

const MAX_FAULTS = 10
const REDRAW_DELAY_MS = 500

export const newSession = (settings: Settings): Session => ({
  id: '',
  state: { ...INITIAL, settings },
  background: new Queue(),
  faults: [],
  isDebugging: false,
  redrawAskedAtMs: 0,
})

export function machineOf({ machine }: Session): Machine {
  if (!machine) throw new Error('Cannot tell where to keep records: set CLAUDE_CONFIG_DIR or HOME.')
  return machine
}

export function whereaboutsOf({ whereabouts }: Session): Whereabouts {
  if (!whereabouts) throw new Error('The session has not started.')
  return whereabouts
}

/** Notes a failure of longhaul's own, for `/saver debug`. The session goes on. */
export function fault($: EngineInterface, session: Session, doing: string, error: unknown): void {
  const line = `${doing}: ${causeOf(error)}`
  session.faults = appended(session.faults, [line], MAX_FAULTS)
  $.ui.log(line, { to: session.isDebugging ? 'transcript' : 'debug' })
}

/** The figures of a running turn are drawn a moment later, off the tool's path, and once for a burst of steps. */
function redraw($: EngineInterface, session: Session, event: Event, before: State): void {
  const { habits, handover } = session.state
  const isInStep = event.kind === 'request' || event.kind === 'reply' || event.kind === 'call'
  if (!isInStep || habits.cards !== before.habits.cards || handover.phase !== before.handover.phase)
    $.ui.invalidate('ui.render')
  else if (Math.abs(event.atMs - session.redrawAskedAtMs) >= REDRAW_DELAY_MS) {
    session.redrawAskedAtMs = event.atMs
    $.clock.after(REDRAW_DELAY_MS, () => $.ui.invalidate('ui.render'))
  }
}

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
    redraw($, session, event, before)
    for (const effect of effects) {
      if (effect.kind !== 'tell') session.background.put({ id: session.id, effect })
      else await tell($, effect.loop, effect.text).catch((error) => fault($, session, `telling ${effect.loop}`, error))
    }
  } catch (error) {
    fault($, session, happening.kind, error)
  }
}

/** Dispatches the result of work begun in conversation `id`, unless that one is gone. */
export async function answer($: EngineInterface, session: Session, id: string, happening: Happening): Promise<void> {
  if (session.id === id) await dispatch($, session, happening)
}
