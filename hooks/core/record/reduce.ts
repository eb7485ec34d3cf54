import { appended } from '../bounded.ts'
import type { Event } from '../event.ts'
import { stringOf } from '../fields.ts'
import { labelOf } from '../ledger/call.ts'
import { type CallEvent, MAIN } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { loopOf } from '../ledger/loop.ts'
import { withoutTask } from '../ledger/tasks.ts'
import { withDeeds } from './deeds.ts'
import {
  afterAsking,
  afterPrompt,
  afterRefusal,
  afterReply,
  afterTakingBack,
  afterTurn,
  withMove,
  withSkill,
} from './dialogue.ts'
import { withEvidence } from './evidence.ts'
import type { Facts } from './facts.ts'
import { withFiles } from './files.ts'
import { abridged } from './quote.ts'
import type { Row } from './row.ts'
import { afterTodo } from './todos.ts'

const MAX_RUNNING = 64
const MAX_REPORT_CHARS = 1_200

function afterOwnCall(facts: Facts, event: CallEvent, { act, outcome }: Row, label: string): Facts {
  const hasReport = act.kind === 'agent' && !act.isBackground && outcome === 'ok'
  const text = hasReport ? `${label}\n${abridged(event.output, MAX_REPORT_CHARS)}` : label
  const moved = { ...facts, moves: withMove(facts, outcome, text, event.id) }
  if (outcome !== 'ok') return moved
  if (act.kind === 'ask') return afterAsking(moved, event)
  if (act.kind === 'todo') return afterTodo(moved, event)
  return event.tool === 'Skill' ? withSkill(moved, stringOf(event.input.skill ?? event.input.command)) : moved
}

function withoutRunning(facts: Facts, taskId: string): Facts {
  const running = withoutTask(facts.running, taskId)
  return running === facts.running ? facts : { ...facts, running }
}

function afterCall(facts: Facts, event: CallEvent, ledger: Ledger): Facts {
  const row = loopOf(ledger.loops, event.loop).pending?.rows.at(-1) ?? ledger.entered.at(-1)
  if (!row) return facts
  // A rejected plan must not live on in its call's label.
  const label = row.act.kind === 'ask' || row.act.kind === 'todo' ? row.tool : labelOf(row, ledger.root)
  const begun = { ...facts, seq: facts.seq + 1 }
  if (row.outcome === 'skipped')
    return afterRefusal(row.loop === MAIN ? afterOwnCall(begun, event, row, label) : facts, event, label)
  const worked = withDeeds(withEvidence(withFiles(begun, row, ledger.root), row, label), row)
  const moved = row.loop === MAIN ? afterOwnCall(worked, event, row, label) : worked
  const next = row.act.kind === 'stop' ? withoutRunning(moved, row.act.taskId) : moved
  return next === begun ? facts : next
}

function afterEvent(facts: Facts, event: Event, before: Ledger, ledger: Ledger): Facts {
  if (event.kind === 'call') return afterCall(facts, event, ledger)
  if (event.kind === 'taken-back') return afterTakingBack(facts, event.text)
  if (event.kind === 'task-ended') return withoutRunning(facts, event.taskId)
  if (event.kind === 'tree-changed') return { ...facts, seq: facts.seq + 1, changedSeq: facts.seq + 1 }
  if (!('loop' in event) || event.loop !== MAIN) return facts
  switch (event.kind) {
    case 'prompt':
      return afterPrompt(facts, event.text)
    case 'request':
      return facts.turn === 'running' ? facts : { ...facts, turn: 'running' }
    case 'reply':
      return afterReply(facts, event, before.loops.main.pending?.rows.length ?? 0)
    case 'turn-ended':
      return afterTurn(facts, event.end)
    default:
      return facts
  }
}

/** `before` and `ledger` are the ledger on either side of `event`. It may be younger than `facts`. */
export function reduceFacts(facts: Facts, event: Event, before: Ledger, ledger: Ledger): Facts {
  const next = afterEvent(facts, event, before, ledger)
  if (ledger.tasks === before.tasks) return next
  const own = new Set([...before.tasks, ...ledger.tasks].map(({ id }) => id))
  const inherited = next.running.filter(({ id }) => !own.has(id))
  return { ...next, running: appended(inherited, ledger.tasks, MAX_RUNNING) }
}
