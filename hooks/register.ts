import type { Register } from 'claude-code'
import { briefWithFixes } from './core/habits/fixes.ts'
import { MAIN } from './core/ledger/event.ts'
import { endedTasksIn } from './core/ledger/tasks.ts'
import { OTHER_TOOLS, replyOf, timeRun, WEB_TOOLS, watchCall, webCallOf } from './host/calls.ts'
import { follow, measure } from './host/conversation.ts'
import { drawBand, drawPane } from './host/drawing.ts'
import { noticeReplacedTools } from './host/replaced.ts'
import { runSaver, SAVER } from './host/saver.ts'
import { dispatch, fault, newSession } from './host/session.ts'

export const register: Register = (on) => {
  const session = newSession()

  on('session.start', async ($, e, next) => {
    session.isDebugging = (await $.env.get('LONGHAUL_DEBUG')) === '1'
    await follow($, session)
    await $.command.register(SAVER)
    if (e.isInteractive) noticeReplacedTools($).catch((error) => fault($, session, 'looking for replaced tools', error))
    return next(e)
  })

  on('session.load', async ($, e, next) => {
    const loaded = await next(e)
    if (loaded.id === session.id) await dispatch($, session, { kind: 'compacted', loop: MAIN })
    await follow($, session)
    return loaded
  })

  on('prompt.submit', async ($, e, next) => {
    await follow($, session)
    if (['composer', 'bridge', 'sdk'].includes(e.origin.kind))
      await dispatch($, session, { kind: 'prompt', loop: MAIN, text: e.text })
    for (const taskId of endedTasksIn(e.text)) await dispatch($, session, { kind: 'task-ended', taskId })
    return next(e)
  })

  on('turn.start', async ($, e, next) => {
    if (e.agentId !== undefined) await dispatch($, session, { kind: 'prompt', loop: e.agentId, text: e.text })
    return next(e)
  })

  on('turn.step', async function* ($, e, next) {
    const [loop, sentAtMs] = [e.agentId ?? MAIN, Date.now()]
    await dispatch($, session, { kind: 'request', loop, id: `${e.turnId}:${e.index}` })
    const reply = replyOf(loop, yield* next(e), Date.now() - sentAtMs)
    if (reply) await dispatch($, session, reply)
  })

  on('turn.complete', async ($, e, next) => {
    await dispatch($, session, { kind: 'turn-ended', loop: e.agentId ?? MAIN, end: e.reason })
    if (e.agentId === undefined) measure($, session).catch((error) => fault($, session, 'measuring the context', error))
    return next(e)
  })

  on('tool.call', { tool: OTHER_TOOLS }, ($, e, next) => watchCall($, session, e, () => next(e)))
  on('tool.run', { tool: OTHER_TOOLS }, (_$, e, next) => timeRun(e, () => next(e)))
  on('classic.PostToolUse', { tool_name: WEB_TOOLS }, ($, e, next) =>
    dispatch($, session, webCallOf(e)).then(() => next(e)),
  )
  on('classic.PostToolUseFailure', { tool_name: WEB_TOOLS }, ($, e, next) =>
    dispatch($, session, webCallOf(e)).then(() => next(e)),
  )
  on('prompt.attachment', { type: 'edited_text_file' }, ($, e, next) =>
    dispatch($, session, { kind: 'tree-changed' }).then(() => next(e)),
  )

  on('agent.spawn', (_$, e, next) =>
    next(e.resume ? e : { ...e, prompt: briefWithFixes(e.prompt, session.state.habits.cards) }),
  )

  on('session.compact', async ($, e, next) => {
    const result = await next(e)
    if (e.trigger !== 'precompute' && result.skip === undefined)
      await dispatch($, session, { kind: 'compacted', loop: e.agentId ?? MAIN })
    return result
  })

  on('command.run', { command: 'saver' }, ($, e) => runSaver($, session, e.args))
  on('ui.render', { component: 'AbovePrompt' }, ($, e, next) => drawBand($, e, session) ?? next(e))
  on('ui.render', { component: 'Pane' }, ($, e, next) => drawPane($, e, session) ?? next(e))
}
