import type { EngineInterface, SessionContextBreakdown } from 'claude-code'
import type { Place } from '../core/handover/moment.ts'
import type { Survey } from '../core/handover/phase.ts'
import { hostDisk } from './disk.ts'
import { isGoalMet } from './goal.ts'
import { answer, type Session } from './session.ts'

const sum = (parts: readonly { tokens: number }[]) => parts.reduce((tokens, part) => tokens + part.tokens, 0)

function compactionOf(breakdown: SessionContextBreakdown | undefined): Survey['compaction'] {
  const { autoCompactThreshold: atTokens, autocompactSource: source } = breakdown ?? {}
  const isUsers = atTokens === undefined || source === 'env' || source === 'settings'
  return { atTokens: atTokens ?? Infinity, setBy: isUsers ? 'user' : 'host' }
}

/** Looks at all that can change behind longhaul's back: the window, the overhead, CLAUDE.md, the prompt box, agents. */
export async function survey($: EngineInterface, session: Session, id: string, place: Place): Promise<void> {
  await session.adoption?.done
  const { context } = await $.session.usage({ breakdown: 'summary' })
  const { memoryFiles = [], mcpTools = [] } = context.breakdown ?? {}
  const [memoryTokens, mcpTokens] = [sum(memoryFiles), sum(mcpTools.filter((tool) => tool.isLoaded))]
  await answer($, session, id, { kind: 'measured', windowTokens: context.window, memoryTokens, mcpTokens })
  if (place === 'pause' && (await isGoalMet($, session)))
    await answer($, session, id, { kind: 'goal-set', isActive: false })
  const [surfaces, box, { state }, agents] = await Promise.all([
    $.session.surfaces(),
    $.prompt.read(),
    $.session.info(),
    $.agent.list(),
  ])
  const seen: Survey = {
    compaction: compactionOf(context.breakdown),
    surface: surfaces.length === 0 ? 'none' : surfaces.every((surface) => surface === 'terminal') ? 'terminal' : 'app',
    hasDraft: box.text.trim() !== '',
    hasDialog: state?.status === 'waiting',
    hasAgents: agents.some(({ status }) => status === 'pending' || status === 'running' || status === 'waiting'),
  }
  await answer($, session, id, { kind: 'surveyed', place, survey: seen })
  const texts = await Promise.all(memoryFiles.map(({ path }) => hostDisk($).read(path)))
  await answer($, session, id, { kind: 'instructed', text: texts.join('\n') })
}
