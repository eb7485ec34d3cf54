import type { EngineInterface } from 'claude-code'
import type { JudgeEffect } from '../core/judges/judges.ts'
import type { Session } from './session.ts'

export async function performJudge(
  _$: EngineInterface,
  _session: Session,
  _id: string,
  _effect: JudgeEffect,
): Promise<void> {}

export async function checkNow(_$: EngineInterface, _session: Session): Promise<string> {
  return ''
}
