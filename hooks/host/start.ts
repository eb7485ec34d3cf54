import type { EngineInterface, SessionStartInput } from 'claude-code'
import { RECALL_TOOL } from '../transcript/recall-tool.ts'
import { registerCommands } from './commands.ts'
import { follow } from './conversation.ts'
import { performEffects } from './effects.ts'
import { hostMachine } from './machine.ts'
import { noticeReplacedTools } from './replaced.ts'
import { indexRecords } from './search.ts'
import { fault, machineOf, type Session } from './session.ts'
import { disarm } from './swap.ts'
import { keepInSync } from './sync.ts'

/** Long enough to stay out of start-up, and out of most one-shot runs. */
const CHORES_AFTER_MS = 20_000

async function doChores($: EngineInterface, session: Session): Promise<void> {
  await $.clock.sleep(CHORES_AFTER_MS)
  await machineOf(session).store.prune(Date.now())
  await indexRecords($, session)
}

/** Sets longhaul up, at the start of a process and after each reload. */
export async function startSession(
  $: EngineInterface,
  session: Session,
  { cwd, isInteractive }: SessionStartInput,
): Promise<void> {
  session.isDebugging = (await $.env.get('LONGHAUL_DEBUG')) === '1'
  session.machine = await hostMachine($, cwd).catch((error) => void fault($, session, 'finding the store', error))
  void performEffects($, session)
  await Promise.all([
    disarm($),
    follow($, session),
    registerCommands($, session),
    $.tool.register({ ...RECALL_TOOL, isDeferred: true, isReadOnly: true, isConcurrencySafe: true }),
  ])
  for (const area of Object.values(session.state.settings))
    if (area.kind === 'refused') $.ui.log(`${area.reason} Change it in /config.`)
  if (isInteractive) noticeReplacedTools($).catch((error) => fault($, session, 'looking for replaced tools', error))
  keepInSync($, session).catch((error) => fault($, session, 'syncing', error))
  doChores($, session).catch((error) => fault($, session, 'pruning old records', error))
}
