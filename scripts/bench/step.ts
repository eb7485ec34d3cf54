import { serialize } from 'node:v8'
import type { Event } from '../../hooks/core/event.ts'
import { INITIAL, type State } from '../../hooks/core/state.ts'
import { step } from '../../hooks/core/step.ts'
import type { Bench } from './bench.ts'
import { eventsIn } from './events.ts'
import { type Figure, inMs, ratio } from './figure.ts'
import { inTurns } from './sampling.ts'

/** Plays `events` as a session's `lap`th stretch, timing all that happens from each call to the next. */
function play(from: State, events: readonly Event[], lap: number) {
  let [state, lastMs] = [from, performance.now()]
  const timesMs: number[] = []
  for (const [at, event] of events.entries()) {
    const atMs = 3_000 * (lap * events.length + at)
    state = step(state, 'id' in event ? { ...event, atMs, id: `${lap}:${event.id}` } : { ...event, atMs }).state
    if (event.kind !== 'call') continue
    timesMs.push(performance.now() - lastMs)
    lastMs = performance.now()
  }
  return { state, timesMs }
}

/** `step`'s work for the same calls at three ages of one session. */
export async function measureStep({ folder }: Bench): Promise<Figure[]> {
  const events = await eventsIn(folder)
  const [young, middle, old] = [1, 10, 25]
  const states = [INITIAL]
  const at = (lap: number) => play(states[lap] ?? INITIAL, events, lap)
  for (let lap = 0; lap < old; lap++) states.push(at(lap).state)
  const ms = await inTurns(5, {
    young: () => at(young).timesMs,
    middle: () => at(middle).timesMs,
    old: () => at(old).timesMs,
  })
  const sizeMb = (lap: number) => serialize(states[lap]).length / 1e6
  return [
    inMs('`step` for one tool call, after 2,000 calls', ms.young, 0.1),
    inMs('… after 20,000', ms.middle, 0.1),
    inMs('… after 50,000', ms.old, 0.1),
    ratio('Size of the State after 50,000 calls, against 2,000', sizeMb(old), sizeMb(young), 1.5, 'MB'),
  ]
}
