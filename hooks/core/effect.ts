/** What `step` asks of the outside world. A result comes back as an Event. */
export type Effect =
  /** Puts `text` at the tail of the loop's next request. */
  { kind: 'tell'; loop: string; text: string }

export type Emit = (effect: Effect) => void
