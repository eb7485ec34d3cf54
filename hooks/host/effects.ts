import type { EngineInterface } from 'claude-code'
import type { Effect } from '../core/effect.ts'
import { causeOf } from '../core/text.ts'
import { readHandoffFile } from './handoff-file.ts'
import { performJudge } from './judges.ts'
import { askForNotes } from './notes.ts'
import { sendHeld, takeFromBox } from './prompts.ts'
import { indexLineage } from './recall.ts'
import { saveRecord } from './records.ts'
import { performRule } from './rules.ts'
import { answer, fault, type Session } from './session.ts'
import { survey } from './survey.ts'
import { disarm, goBack, storeForSwap, swap } from './swap.ts'

type Slow = Exclude<Effect, { kind: 'tell' }>

/** The steps of a handover. When one fails, the handover must hear of it. */
const HANDOVER_STEPS: ReadonlySet<Slow['kind']> = new Set(['store', 'swap', 'run-handoff-command', 'read-handoff-file'])

async function perform($: EngineInterface, session: Session, id: string, effect: Slow): Promise<unknown> {
  switch (effect.kind) {
    case 'say':
      return $.ui.log(effect.text)
    case 'save':
      return saveRecord($, session)
    case 'judge':
      return performJudge($, session, id, effect)
    case 'rule':
      return performRule($, session, id, effect)
    case 'index':
      return indexLineage($, session)
    case 'survey':
      return survey($, session, id, effect.place)
    case 'alarm':
      return $.clock.after(Math.max(0, effect.atMs - Date.now()) + 2, () =>
        answer($, session, id, { kind: 'alarm-rang', dueMs: effect.atMs }),
      )
    case 'write-notes':
      return answer($, session, id, { kind: 'notes-written', notes: await askForNotes($, session) })
    case 'run-handoff-command': {
      const [command = '', ...args] = effect.command.replace(/^\//, '').split(' ')
      return $.command.run({ command, args: args.join(' ') })
    }
    case 'read-handoff-file':
      return answer($, session, id, { kind: 'handoff-read', notes: await readHandoffFile($, session, effect.sinceMs) })
    case 'store':
      await storeForSwap($, session)
      return answer($, session, id, { kind: 'stored' })
    case 'swap':
      return swap($, session, effect.way)
    case 'disarm':
      return disarm($)
    case 'go-back':
      return goBack($, session)
    case 'take-from-box':
      return takeFromBox($, effect.text)
    case 'send-held':
      return sendHeld($, session, effect.text)
  }
}

/** Performs effects side by side for as long as the plugin is loaded. Begun in `session.start`, Esc cannot reach it. */
export async function performEffects($: EngineInterface, session: Session): Promise<never> {
  for (;;) {
    const { id, effect } = await session.background.take()
    perform($, session, id, effect).catch((error) => {
      fault($, session, effect.kind, error)
      if (HANDOVER_STEPS.has(effect.kind))
        return answer($, session, id, { kind: 'handover-failed', cause: causeOf(error) })
    })
  }
}
