import type { Event } from './event.ts'

/** The card that the user has picked in the pane, and whether to see its calls or to reword its fix. */
export type Pane = { kind: 'list' } | { kind: 'picked' | 'calls' | 'rewording'; card: number }

export type PaneEvent = { kind: 'pane-turned'; to: Pane }

export const LIST: Pane = { kind: 'list' }

export function reducePane(pane: Pane, event: Event): Pane {
  if (event.kind === 'pane-turned') return event.to
  const isDecided = (event.kind === 'fix' || event.kind === 'ignore') && 'card' in pane && pane.card === event.card
  return isDecided || event.kind === 'reset' ? LIST : pane
}
