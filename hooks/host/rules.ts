import type { EngineInterface } from 'claude-code'
import type { RuleEffect } from '../core/rules/rules.ts'
import type { Session } from './session.ts'

export async function performRule(
  _$: EngineInterface,
  _session: Session,
  _id: string,
  _effect: RuleEffect,
): Promise<void> {}

/** Saves what this session has taught, as it ends. */
export async function keepLearned(_$: EngineInterface, _session: Session): Promise<void> {}

export async function answerRules(
  _$: EngineInterface,
  _session: Session,
  _verb: string,
  _args: string,
): Promise<string | undefined> {
  return undefined
}
