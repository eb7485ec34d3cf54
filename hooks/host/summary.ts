import type { CommandRunInput, CommandRunResult, EngineInterface, TurnCompleteInput } from 'claude-code'
import type { Session } from './session.ts'

/** Answers /longhaul:summarize and /longhaul:restart. `prompt` sends the command's own text to Claude. */
export async function runSummaryCommand(
  _$: EngineInterface,
  _session: Session,
  _e: CommandRunInput,
  prompt: () => Promise<CommandRunResult>,
): Promise<CommandRunResult> {
  return prompt()
}

export async function summariseAfterTurn(
  _$: EngineInterface,
  _session: Session,
  _e: TurnCompleteInput,
): Promise<void> {}
