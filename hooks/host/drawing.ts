import type { EngineInterface, RenderElement, RenderInput } from 'claude-code'
import type { Happening } from '../core/event.ts'
import { MAX_FIX_CHARS } from '../core/habits/habits.ts'
import { previewOnNothing } from '../core/rules/preview.ts'
import type { State } from '../core/state.ts'
import { step } from '../core/step.ts'
import { phrase } from '../core/text.ts'
import { Band } from '../view/components/band.tsx'
import { REWORDING_ID } from '../view/components/cards.tsx'
import { Pane } from '../view/components/pane.tsx'
import type { Intent } from '../view/control.ts'
import { bandViewOf } from '../view/model/band.ts'
import { paneViewOf, type Seat } from '../view/model/pane.ts'
import { sampleState } from '../view/sample.ts'
import { dispatch, type Session } from './session.ts'
import { laterText } from './sweet-spot.ts'

const PANE = { id: 'longhaul', title: 'longhaul', rows: 26, columns: 66 }
const MAX_TOAST_CHARS = 200

/** Why the pane was last opened. One opened only to reword a fix closes after it; a sample has a State of its own. */
type Visit = { kind: 'session' | 'rewording' } | { kind: 'sample'; state: State }

let visit: Visit = { kind: 'session' }

async function openPane($: EngineInterface, purpose: Visit, keys: 'pane' | 'prompt'): Promise<void> {
  visit = purpose
  const focus = keys === 'pane' || undefined
  const opened = await $.ui.open({ ...PANE, focus, closeOnEscape: purpose.kind === 'rewording' || undefined })
  if (!opened.isPlaced)
    $.ui.log(`The pane cannot be shown here (${opened.reason}). /saver debug prints the same facts.`)
  $.ui.invalidate('ui.render')
}

async function isPaneShown($: EngineInterface): Promise<boolean> {
  return (await $.ui.panes()).some(({ id, isShown }) => id === PANE.id && isShown)
}

const isRewording = (intent: Intent) =>
  (intent.kind === 'pane-turned' && intent.to.kind === 'rewording') ||
  (intent.kind === 'rule-previewed' && intent.preview?.mode === 'rewording')

/** The sample shows a rule as it would be in an empty project, and keeps none. */
function inSample($: EngineInterface, state: State, intent: Happening): Happening {
  if (intent.kind !== 'rule-wished') return intent
  if (intent.wish.verb === 'show') return { kind: 'rule-previewed', preview: previewOnNothing(state, intent.wish) }
  $.ui.toast('This is a sample, so nothing is kept.')
  return { kind: 'rule-previewed' }
}

async function actInBand($: EngineInterface, session: Session, intent: Intent): Promise<void> {
  if (intent.kind === 'open-pane') return openPane($, { kind: 'session' }, 'pane')
  await dispatch($, session, intent)
  if (isRewording(intent)) {
    await openPane($, { kind: (await isPaneShown($)) ? 'session' : 'rewording' }, 'pane')
    await $.ui.focus({ requestId: PANE.id, key: REWORDING_ID })
  }
  if (intent.kind === 'put-off') $.ui.toast(laterText(session))
  // The band has no room for a fix's words, nor for a way back.
  const card = session.state.habits.cards.find(({ number }) => 'card' in intent && number === intent.card)
  if (card?.decision.kind === 'fixed') $.ui.toast(phrase(`Fix ${card.number} sent: ${card.fix}`, MAX_TOAST_CHARS))
  if (card?.decision.kind === 'ignored')
    $.ui.toast(`Card ${card.number} ignored. /saver fix ${card.number} still sends it.`)
}

async function actInPane($: EngineInterface, session: Session, intent: Intent): Promise<void> {
  if (intent.kind === 'open-pane') return
  if (intent.kind === 'fix' && (intent.text?.length ?? 0) > MAX_FIX_CHARS)
    return void $.ui.toast(`A fix holds at most ${MAX_FIX_CHARS} characters.`)
  if (visit.kind === 'sample') {
    visit = {
      kind: 'sample',
      state: step(visit.state, { ...inSample($, visit.state, intent), atMs: Date.now() }).state,
    }
    $.ui.invalidate('ui.render')
  } else await dispatch($, session, intent)
  if (isRewording(intent)) await $.ui.focus({ requestId: PANE.id, key: REWORDING_ID })
  else if (visit.kind === 'rewording') await $.ui.close({ id: PANE.id })
}

/** Undefined leaves the band to others. */
export function drawBand(
  $: EngineInterface,
  e: RenderInput<'AbovePrompt'>,
  session: Session,
): RenderElement | undefined {
  if (e.surface === 'mobile' || e.props.hasSurvey) return undefined
  const ui = { ...$.ui.resolve(e), act: (intent: Intent) => actInBand($, session, intent) }
  return Band({ ui, view: bandViewOf(session.state, e.props.bodyColumns, Date.now()) })
}

export function drawPane($: EngineInterface, e: RenderInput<'Pane'>, session: Session): RenderElement | undefined {
  if (e.surface === 'mobile' || e.requestId !== PANE.id) return undefined
  const { bodyColumns, scroll, placement, isFocused } = e.props
  const seat: Seat = {
    columns: bodyColumns,
    marginCells: placement === 'inline' ? 0 : 1,
    rows: scroll.bodyRows,
    keys: e.surface !== 'terminal' ? undefined : isFocused ? 'pane' : 'prompt',
    content: visit.kind === 'sample' ? 'sample' : 'session',
  }
  const ui = { ...$.ui.resolve(e), act: (intent: Intent) => actInPane($, session, intent) }
  return Pane({ ui, view: paneViewOf(visit.kind === 'sample' ? visit.state : session.state, seat) })
}

/** The keys stay with the prompt, so that the next words typed are a message and decide no card. */
export async function togglePane($: EngineInterface): Promise<void> {
  if (await isPaneShown($)) await $.ui.close({ id: PANE.id })
  else await openPane($, { kind: 'session' }, 'prompt')
}

/** Shows sample cards. Their keys work, on the sample alone, and its effects are dropped. */
export async function showDemo($: EngineInterface): Promise<void> {
  await openPane($, { kind: 'sample', state: sampleState() }, 'pane')
}
