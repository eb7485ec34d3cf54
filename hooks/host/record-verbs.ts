import type { EngineInterface } from 'claude-code'
import type { Session } from './session.ts'

export async function answerRecordVerb(
  _$: EngineInterface,
  _session: Session,
  _verb: string,
  _args: string,
): Promise<string> {
  return ''
}
