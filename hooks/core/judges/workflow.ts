import { stringOf } from '../fields.ts'
import type { Call } from '../ledger/call.ts'
import type { Loop } from '../ledger/loop.ts'
import type { State } from '../state.ts'
import { phrase } from '../text.ts'

export type Workflow = { name: string; stage?: string; agents: number; calls: number }

const MAX_SCRIPT_CHARS = 50_000
const MAX_STAGE_CHARS = 40
const MARK = /\b(phase|agent)\(\s{0,40}['"`]([^'"`$\\\n]{1,200})/g

/** The agent's loop that `call` started. Standing fixes may follow the brief. */
export const isStartedBy = (loop: Loop, { act }: Call) =>
  act.kind === 'agent' && act.brief !== '' && loop.asked.startsWith(act.brief.slice(0, loop.asked.length || undefined))

/** The host names no stage. It is the script's `phase` above the `agent` call whose words best open `brief`. */
function stageOf(script: string, brief: string): string | undefined {
  let [phase, stage, matchedChars] = ['', '', 0]
  for (const [, kind, words = ''] of script.slice(0, MAX_SCRIPT_CHARS).matchAll(MARK)) {
    if (kind === 'phase') phase = words
    else if (words.length > matchedChars && brief.includes(words)) [stage, matchedChars] = [phase, words.length]
  }
  return stage === '' ? undefined : phrase(stage, MAX_STAGE_CHARS)
}

/** The newest workflow that is running, with the agents that began since its launch and that no Agent call started. */
export function runningWorkflow({ ledger, judges: { landmarks } }: State): Workflow | undefined {
  const task = ledger.tasks.findLast(({ kind }) => kind === 'workflow')
  if (!task) return undefined
  const launch = landmarks.findLast(({ act }) => act.kind === 'workflow')
  const agents = ledger.loops.agents
    .filter((loop) => launch && loop.firstRequest >= launch.request.seq)
    .filter((loop) => !landmarks.some((call) => isStartedBy(loop, call)))
    .sort((a, b) => a.firstRequest - b.firstRequest)
  return {
    name: task.label,
    stage: stageOf(stringOf(launch?.input.script), agents.at(-1)?.asked ?? ''),
    agents: agents.length,
    calls: agents.reduce((sum, loop) => sum + loop.calls, 0),
  }
}
