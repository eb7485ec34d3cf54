import type { Emit } from '../effect.ts'
import type { Event } from '../event.ts'
import type { Held } from './phase.ts'

/** Several messages go out as one, so that none can overtake another. */
export const asOneMessage = (texts: readonly string[]) => texts.join('\n\n')

/** Sends what is held, unless a sending is already under way. */
export function release(held: Held, emit: Emit): Held {
  if (held.sending > 0 || held.texts.length === 0) return held
  emit({ kind: 'send-held', text: asOneMessage(held.texts) })
  return { ...held, sending: held.texts.length }
}

const withTexts = (texts: readonly string[], sending: number, emit: Emit): Held => {
  emit({ kind: 'save' })
  return { texts, sending }
}

/** A message leaves only once it has arrived. After a failure it waits for `redeliver`, or for the next message. */
export function reduceHeld(held: Held, event: Event, emit: Emit): Held {
  switch (event.kind) {
    case 'held':
      emit({ kind: 'take-from-box', text: event.text })
      return withTexts([...held.texts, event.text], held.sending, emit)
    case 'held-joined':
      return withTexts(held.texts.slice(0, held.sending), held.sending, emit)
    case 'held-sent':
      return release(withTexts(held.texts.slice(held.sending), 0, emit), emit)
    case 'restored':
      return event.record.held && held.texts.length === 0 && event.form !== 'notice' && event.form !== 'none'
        ? { texts: event.record.held, sending: 0 }
        : held
    case 'held-unsent':
      return { ...held, sending: 0 }
    default:
      return held
  }
}
