import type { Event } from './event.ts'

/** The card that the user has opened in the pane, to see its calls or to reword its fix. */
export type Pane = { kind: 'list' } | { kind: 'calls'; card: number } | { kind: 'rewording'; card: number }

export type PaneEvent = { kind: 'pane-turned'; to: Pane }

export const LIST: Pane = { kind: 'list' }

export function reducePane(pane: Pane, event: Event): Pane {
  if (event.kind === 'pane-turned') return event.to
  return event.kind === 'fix' || event.kind === 'ignore' || event.kind === 'reset' ? LIST : pane
}
