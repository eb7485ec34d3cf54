import type { EngineInterface, RenderElement, RenderInput } from 'claude-code'
import type { Session } from './session.ts'

export const PANE_ID = 'longhaul'

/** Undefined leaves the band to others. */
export function drawBand(
  _$: EngineInterface,
  _e: RenderInput<'AbovePrompt'>,
  _session: Session,
): RenderElement | undefined {
  return undefined
}

export function drawPane(_$: EngineInterface, _e: RenderInput<'Pane'>, _session: Session): RenderElement | undefined {
  return undefined
}

export async function togglePane(_$: EngineInterface): Promise<void> {}

export async function showDemo(_$: EngineInterface, _session: Session): Promise<void> {}
