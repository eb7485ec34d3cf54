import type { EngineInterface } from 'claude-code'
import type { RuleEffect, Wish } from '../core/rules/rules.ts'
import { lessonOf } from '../core/rules/taught.ts'
import { wishOf } from '../core/rules/wish.ts'
import { causeOf } from '../core/text.ts'
import { previewText, rulesText } from '../view/model/rules-text.ts'
import { keepLesson, loadLearned } from './learned.ts'
import { grant } from './rule-wishes.ts'
import { fault, type Session } from './session.ts'

let latest: Promise<unknown> = Promise.resolve()

/** Rules are read, saved and written one at a time, so that none acts on what another has just made stale. */
function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
  const turn = latest.then(work, work)
  latest = turn
  return turn
}

export function performRule($: EngineInterface, session: Session, id: string, effect: RuleEffect): Promise<void> {
  return inTurn(async () => {
    if (effect.task === 'keep') return keepLesson(session, id, effect.lesson)
    if (session.id !== id) return
    await loadLearned($, session, id)
    if (effect.task === 'load') return
    const outcome = await grant($, session, effect.wish).catch(causeOf)
    if (typeof outcome === 'string') $.ui.toast(outcome)
  })
}

/** Saves what this session has taught, as it ends. */
export async function keepLearned($: EngineInterface, session: Session): Promise<void> {
  if (session.adoption) return
  const [id, lesson] = [session.id, lessonOf(session.state)]
  await inTurn(() => keepLesson(session, id, lesson)).catch((error) =>
    fault($, session, 'saving what was learned', error),
  )
}

/** Answers `/saver rules`, `write`, `try`, `skip` and `undo`. Rejects with a refusal. */
export function answerRules(
  $: EngineInterface,
  session: Session,
  verb: 'rules' | Wish['verb'],
  args: string,
): Promise<string> {
  return inTurn(async () => {
    if (verb === 'rules') await keepLesson(session, session.id, lessonOf(session.state))
    await loadLearned($, session, session.id)
    if (verb === 'rules') return rulesText(session.state)
    const outcome = await grant($, session, wishOf(verb, args, session.state))
    return typeof outcome === 'string' ? outcome : previewText(outcome)
  })
}
