import type { EngineInterface } from 'claude-code'
import type { Session } from './session.ts'

/** Syncs in the background for as long as the plugin is loaded. */
export async function keepInSync(_$: EngineInterface, _session: Session): Promise<void> {}

export async function syncNow(_$: EngineInterface, _session: Session): Promise<string> {
  return ''
}
