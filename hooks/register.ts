import type { On, PluginOptions } from 'claude-code'
import { briefWithFixes } from './core/habits/fixes.ts'
import { MAIN } from './core/ledger/event.ts'
import { settingsOf } from './core/settings.ts'
import { OTHER_TOOLS, replyOf, timeRun, WEB_TOOLS, watchCall, webCallOf } from './host/calls.ts'
import { runCommand } from './host/commands.ts'
import { compact } from './host/compaction.ts'
import { leave, switchTo } from './host/conversation.ts'
import { drawBand, drawPane } from './host/drawing.ts'
import { noteGoal } from './host/goal.ts'
import { noteEdit, noteStop, startTurn, submit } from './host/prompts.ts'
import { recallFor } from './host/recall.ts'
import { drawFoldedRecord, drawLastAnswer } from './host/rows.ts'
import { keepLearned } from './host/rules.ts'
import { drawResults } from './host/search.ts'
import { dispatch, newSession } from './host/session.ts'
import { startSession } from './host/start.ts'
import { runSummaryCommand, summariseAfterTurn } from './host/summary.ts'
import { disarm } from './host/swap.ts'

// The host skips a hook that fails, and the session goes on as though longhaul were absent.
export function register(on: On, options: PluginOptions): void {
  const session = newSession(settingsOf(options))

  on('session.start', ($, e, next) => startSession($, session, e).then(() => next(e)))
  on('session.load', ($, e, next) => switchTo($, session, () => next(e)))
  on('session.end', ($, e, next) =>
    Promise.all([leave($, session, e.reason === 'clear'), keepLearned($, session), disarm($)]).then(() => next(e)),
  )
  on('session.compact', ($, e, next) => compact($, session, e, () => next(e)))
  on('session.stop', ($, e, next) => dispatch($, session, { kind: 'stopped' }).then(() => next(e)))
  on('session.state', { status: 'idle' }, ($, e, next) => dispatch($, session, { kind: 'idled' }).then(() => next(e)))

  on('prompt.edit', ($, e, next) => noteEdit($, session, e).then(() => next(e)))
  on('prompt.submit', ($, e, next) => submit($, session, e, (prompt) => next(prompt)))
  on('prompt.change', { origin: { kind: 'engine' } }, ($, e, next) =>
    dispatch($, session, { kind: 'taken-back', text: e.text }).then(() => next(e)),
  )
  on('prompt.attachment', { type: 'edited_text_file' }, ($, e, next) =>
    dispatch($, session, { kind: 'tree-changed' }).then(() => next(e)),
  )

  on('turn.start', ($, e, next) => startTurn($, session, e).then(() => next(e)))
  on('turn.step', async function* ($, e, next) {
    const [loop, sentAtMs] = [e.agentId ?? MAIN, Date.now()]
    await dispatch($, session, { kind: 'request', loop, id: `${e.turnId}:${e.index}` })
    const reply = replyOf(loop, yield* next(e), Date.now() - sentAtMs)
    if (reply) await dispatch($, session, reply)
  })
  on('classic.Stop', ($, e, next) => noteStop($, session, e).then(() => next(e)))
  on('turn.complete', async ($, e, next) => {
    await dispatch($, session, { kind: 'turn-ended', loop: e.agentId ?? MAIN, end: e.reason })
    await summariseAfterTurn($, session, e)
    return next(e)
  })
  on('agent.spawn', (_$, e, next) =>
    next(e.resume ? e : { ...e, prompt: briefWithFixes(e.prompt, session.state.habits.cards) }),
  )

  on('tool.call', { tool: OTHER_TOOLS }, ($, e, next) => watchCall($, session, e, () => next(e)))
  on('tool.call', { tool: /^mcp__longhaul__recall$/ }, async ($, e) => ({ result: await recallFor($, session, e) }))
  on('tool.run', { tool: OTHER_TOOLS }, (_$, e, next) => timeRun(e, () => next(e)))
  on('classic.PostToolUse', { tool_name: WEB_TOOLS }, ($, e, next) =>
    dispatch($, session, webCallOf(e)).then(() => next(e)),
  )
  on('classic.PostToolUseFailure', { tool_name: WEB_TOOLS }, ($, e, next) =>
    dispatch($, session, webCallOf(e)).then(() => next(e)),
  )

  on('command.run', { command: ['saver', 'sweet-spot'] }, ($, e) => runCommand($, session, e))
  on('command.run', { command: ['longhaul:summarize', 'longhaul:restart'] }, ($, e, next) =>
    runSummaryCommand($, session, e, () => next(e)),
  )
  on('command.run', { command: 'goal' }, ($, e, next) => noteGoal($, session, e.args).then(() => next(e)))

  on('ui.render', { component: 'AbovePrompt' }, ($, e, next) => drawBand($, e, session) ?? next(e))
  on(
    'ui.render',
    { component: 'Pane' },
    ($, e, next) => drawPane($, e, session) ?? drawResults($, e, session) ?? next(e),
  )
  on('ui.render', { component: 'UserMessage', props: { text: /^<longhaul-record>/, isExpanded: false } }, ($, e) =>
    drawFoldedRecord($, e),
  )
  on('ui.render', { plugin: 'longhaul', component: 'answer' }, ($, e) => drawLastAnswer($, e))
}
