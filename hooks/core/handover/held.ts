import type { Emit } from '../effect.ts'
import type { Event } from '../event.ts'

/**
 * Messages that the user sent during a handover. The first `sending` of them are on their way to Claude.
 * Stuck ones, after a failure or a crash, wait for `redeliver` or go out with the user's next message.
 */
export type Held = { texts: readonly string[]; sending: number; isStuck: boolean }

export const NOTHING_HELD: Held = { texts: [], sending: 0, isStuck: false }

/** Several messages go out as one, so that none can overtake another. */
export const asOneMessage = (texts: readonly string[]) => texts.join('\n\n')

/** Sends what is ready to go. Call it only between turns, where a prompt enters at once. */
export function release(held: Held, emit: Emit): Held {
  if (held.sending > 0 || held.isStuck || held.texts.length === 0) return held
  emit({ kind: 'send-held', text: asOneMessage(held.texts) })
  return { ...held, sending: held.texts.length }
}

function saved(texts: readonly string[], sending: number, emit: Emit): Held {
  emit({ kind: 'save' })
  return { texts, sending, isStuck: false }
}

/** A message leaves only once it has arrived. */
export function reduceHeld(held: Held, event: Event, emit: Emit): Held {
  switch (event.kind) {
    case 'held':
      emit({ kind: 'take-from-box', text: event.text })
      return saved([...held.texts, event.text], held.sending, emit)
    case 'held-joined':
      return saved([], 0, emit)
    case 'held-sent':
      return saved(held.texts.slice(held.sending), 0, emit)
    case 'held-unsent':
      return { ...held, sending: 0, isStuck: true }
    case 'redeliver':
      return { ...held, isStuck: false }
    case 'restored': {
      const { held: texts, isUntold } = event.record
      const isOwn = event.form === 'own' || (event.form === 'whole' && isUntold)
      return isOwn && texts && held.texts.length === 0 ? { texts, sending: 0, isStuck: true } : held
    }
    default:
      return held
  }
}
