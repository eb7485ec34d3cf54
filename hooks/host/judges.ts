import type { EngineInterface, ModelCompleteResult } from 'claude-code'
import { inTime, MINUTE_MS } from '../core/amounts.ts'
import type { JudgeEffect } from '../core/judges/judges.ts'
import { MAX_REPLY_TOKENS } from '../core/judges/prompts.ts'
import { checkReport, type Outcome } from '../core/judges/report.ts'
import type { Run } from '../core/judges/schedule.ts'
import { type Verdict, verdictOf } from '../core/judges/verdict.ts'
import { usageOf, usdOf } from '../core/ledger/usage.ts'
import { causeOf } from '../core/text.ts'
import { keepBooks, readBooks } from './books.ts'
import { dispatch, type Session } from './session.ts'

const TIMEOUT_MS = MINUTE_MS

/** `usd` is absent when the call may have cost something that the host was not told. */
type Heard = ({ text: string } | { cause: string }) & { usd?: number }

function heardIn(reply: ModelCompleteResult, model: string): Heard {
  const usd = usdOf(usageOf(reply.usage), reply.model ?? model)
  if (reply.isAnswered) return { text: reply.text, usd }
  if (reply.reason === 'aborted') return { cause: `it was stopped, or took over ${inTime(TIMEOUT_MS)}` }
  if (reply.reason === 'empty-reply') return { cause: 'the reply was empty', usd }
  if (reply.status === null) return { cause: 'the API could not be reached' }
  return { cause: `the API answered ${reply.status} (${reply.error.replaceAll('_', ' ')})`, usd }
}

async function ask($: EngineInterface, { model, question }: Run): Promise<Heard> {
  try {
    const limits = { maxTokens: MAX_REPLY_TOKENS, timeoutMs: TIMEOUT_MS }
    return heardIn(await $.model.complete({ model, ...question, ...limits }), model)
  } catch (error) {
    return { cause: causeOf(error), usd: 0 }
  }
}

/** A handover or a reset makes the reply late, and its cost is still the session's. After `/clear` neither is. */
async function makeRun($: EngineInterface, session: Session, id: string, run: Run): Promise<Outcome> {
  $.ui.invalidate('ui.render')
  const heard = await ask($, run)
  const { judge, trigger } = run
  const isOurs = session.state.judges.runs.includes(run)
  let verdict: Verdict = { kind: 'failed', cause: 'the conversation had changed by the time of its reply' }
  if (isOurs && session.id === id)
    verdict = 'text' in heard ? verdictOf(heard.text, run, session.state) : { kind: 'failed', cause: heard.cause }
  if (isOurs || session.id === id) {
    await Promise.all([
      dispatch($, session, { kind: 'spent', errand: judge, usd: heard.usd ?? 0 }),
      dispatch($, session, { kind: 'judged', run, verdict, usd: heard.usd }),
    ])
  }
  return { judge, trigger, verdict }
}

export async function performJudge($: EngineInterface, session: Session, id: string, effect: JudgeEffect) {
  if (effect.job === 'run') await makeRun($, session, id, effect.run)
  else if (effect.job === 'read-books') await readBooks($, session, id)
  else await keepBooks($, session)
}

/** The reply to `/saver check`. With a screen the result follows as a line of its own; headless, it is the reply. */
export async function checkNow($: EngineInterface, session: Session): Promise<string> {
  const { id, state } = session
  const area = state.settings.judges
  if (area.kind === 'refused') return `The judges are off: ${area.reason} Change it in /config.`
  if (area.kind === 'off') return 'The judges are off; /config switches them on. The detectors check every call.'
  if (session.adoption) return 'longhaul is still reading this session. Try again in a moment.'
  if (state.judges.phase !== 'live') await readBooks($, session, id)
  const by = (await $.session.surfaces()).length === 0 ? 'reply' : 'log'
  const isUnderWay = session.state.judges.runs.length > 0
  await dispatch($, session, { kind: 'check-asked', by })
  const { runs } = session.state.judges
  if (isUnderWay) return `A check is under way; ${by === 'log' ? 'its result follows' : '/saver debug will show it'}.`
  if (runs.length === 0) return 'There is too little work to judge yet.'
  if (by === 'log') return 'Checking; the result follows.'
  return checkReport(await Promise.all(runs.map((run) => makeRun($, session, id, run)))).join('\n')
}
