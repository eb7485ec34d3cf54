import type { EngineInterface, RenderElement, RenderInput } from 'claude-code'
import type { Session } from './session.ts'

export async function search(_$: EngineInterface, _session: Session, _args: string): Promise<string | undefined> {
  return undefined
}

export function drawResults(
  _$: EngineInterface,
  _e: RenderInput<'Pane'>,
  _session: Session,
): RenderElement | undefined {
  return undefined
}
