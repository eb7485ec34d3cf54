import type { Happening } from '../core/event.ts'

/** What a key or a click asks for. */
export type Intent = Happening | { kind: 'open-pane' }

export type Act = (intent: Intent) => Promise<void>

/** A button. `id` stays the same from one drawing to the next, so that the focus stays on it. */
export type Control = { id: string; label: string; hotkey?: string; intent: Intent }

/** The cells that a row of controls fills, with the gap ahead of each. */
export const cellsOfControls = (controls: readonly Control[]) =>
  controls.reduce((cells, { label, hotkey }) => cells + 2 + label.length + (hotkey ? 3 : 0), 0)
