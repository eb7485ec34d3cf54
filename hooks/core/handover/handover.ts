import type { Emit } from '../effect.ts'
import type { Event } from '../event.ts'
import { MAIN, type TurnEnd } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { State } from '../state.ts'
import { decided, failed, type Scene, settled, storing, WATCHING } from './attempt.ts'
import { counting, decide } from './decide.ts'
import { type Held, reduceHeld, release } from './held.ts'
import { laterBy } from './marks.ts'
import type { Place } from './moment.ts'
import { areNotesDue } from './notes-due.ts'
import { type Pace, reducePace } from './pace.ts'
import { type Handover, isDeferred } from './phase.ts'
import { hasGivenUp, verdictOf } from './policy.ts'
import { isReturning, isUnderWay, momentOf } from './standing.ts'

function looking(handover: Handover, { emit }: Scene, place: Place): Handover {
  emit({ kind: 'survey', place })
  return handover
}

const isArmed = ({ phase }: Handover) => 'way' in phase && isDeferred(phase.way)

/** Whether the main loop is still where a survey found it. */
const isAt = (place: Place, { ledger }: Scene) => ledger.loops.main.status === (place === 'turn' ? 'running' : 'answer')

function afterAlarm(handover: Handover, scene: Scene, dueMs: number): Handover {
  const { phase } = handover
  if (dueMs !== handover.alarmAtMs) return handover
  if (phase.kind !== 'countdown') return phase.kind === 'watching' ? looking(handover, scene, 'break') : handover
  if (scene.nowMs >= phase.endsAtMs) return looking(handover, scene, 'pause')
  return counting(handover, scene, phase)
}

function afterReply(handover: Handover, scene: Scene): Handover {
  if (isUnderWay(handover.phase)) return handover
  const moment = momentOf(handover, scene.ledger, 'turn', scene.nowMs)
  const isNear = areNotesDue(moment, scene.settings) || verdictOf(moment, scene.settings).kind !== 'stay'
  return isNear || !handover.survey ? looking(handover, scene, 'turn') : handover
}

function afterTurn(handover: Handover, scene: Scene, end: TurnEnd): Handover {
  const { phase } = handover
  if (phase.kind === 'commanding') {
    if (end === 'aborted') return settled(handover, scene)
    if (end !== 'answer')
      return failed(handover, scene, `handoff_command ended in ${end === 'error' ? 'an error' : 'a refusal'}`)
    scene.emit({ kind: 'read-handoff-file', sinceMs: phase.sinceMs })
    return handover
  }
  const next = isArmed(handover) ? settled(handover, scene) : handover
  return end === 'answer' ? looking(next, scene, 'pause') : next
}

/** A turn begins, which ends any handover that needed the pause. A postponed one stays so, to be announced once. */
function interrupted(handover: Handover, scene: Scene): Handover {
  const { kind } = handover.phase
  return kind === 'watching' || kind === 'postponed' || kind === 'commanding' || isArmed(handover)
    ? handover
    : settled(handover, scene)
}

function afterNotes(handover: Handover, scene: Scene, hasNotes: boolean): Handover {
  const { phase, notes } = handover
  const next = {
    ...handover,
    notes: { readyAtTokens: (hasNotes ? notes.writingAtTokens : undefined) ?? notes.readyAtTokens },
  }
  return phase.kind === 'preparing' ? looking(next, scene, 'pause') : next
}

function afterUser(handover: Handover, event: Event, scene: Scene): Handover {
  const { phase } = handover
  switch (event.kind) {
    case 'typed':
      return phase.kind === 'countdown' || phase.kind === 'preparing' ? { ...handover, phase: WATCHING } : handover
    case 'stopped':
      return phase.kind === 'swapping' && phase.way === 'builtin' ? settled(handover, scene) : handover
    case 'put-off': {
      const moment = momentOf(handover, scene.ledger, 'pause', scene.nowMs)
      const wish = laterBy(moment, scene.settings, event.tokens ?? scene.settings.laterTokens)
      return { ...handover, wish, phase: isUnderWay(phase) ? phase : WATCHING }
    }
    case 'undo':
      if (!isUnderWay(phase)) scene.emit({ kind: 'go-back' })
      return handover
    case 'hastened':
      return { ...handover, wish: { kind: 'asap' } }
    case 'offer-taken':
      return phase.kind === 'offering' ? storing(decided(handover, scene), scene, 'none') : handover
    default:
      return handover
  }
}

function afterEvent(handover: Handover, event: Event, scene: Scene): Handover {
  const { phase } = handover
  if ('loop' in event && event.loop !== MAIN)
    return event.kind === 'prompt' && isArmed(handover) ? settled(handover, scene) : handover
  switch (event.kind) {
    case 'prompt':
      return phase.kind === 'commanding' ? settled(handover, scene) : interrupted(handover, scene)
    case 'request':
      return interrupted(handover, scene)
    case 'reply':
      return event.callCount > 0 ? afterReply(handover, scene) : handover
    case 'turn-ended':
      return afterTurn(handover, scene, event.end)
    case 'compacted':
    case 'rewound':
      return phase.kind === 'commanding' ? handover : { ...settled(handover, scene), notes: {} }
    case 'surveyed': {
      const next = { ...handover, survey: event.survey }
      const isStale = isUnderWay(phase) || !isAt(event.place, scene)
      return isStale ? next : decide(next, scene, momentOf(next, scene.ledger, event.place, scene.nowMs))
    }
    case 'alarm-rang':
      return afterAlarm(handover, scene, event.dueMs)
    case 'idled':
      return phase.kind === 'postponed' || handover.wish.kind === 'asap' ? looking(handover, scene, 'pause') : handover
    case 'notes-written':
      return afterNotes(handover, scene, event.notes !== undefined)
    case 'handoff-read':
      if (phase.kind !== 'commanding') return handover
      return event.notes
        ? storing(handover, scene, phase.fallback)
        : failed(handover, scene, 'handoff_command wrote no handoff file')
    case 'stored':
      if (phase.kind !== 'storing') return handover
      scene.emit({ kind: 'swap', way: phase.way })
      return { ...handover, phase: { ...phase, kind: 'swapping' } }
    case 'handover-failed':
      return failed(handover, scene, event.cause)
    case 'restored': {
      const { notes, notesAtTokens } = event.record
      return event.form === 'own' && notes ? { ...handover, notes: { readyAtTokens: notesAtTokens } } : handover
    }
    case 'goal-set':
      return { ...handover, hasGoal: event.isActive }
    case 'call':
      return event.tool === 'SetGoal' && !event.isError ? { ...handover, hasGoal: true } : handover
    case 'timers-listed':
      return event.timers === handover.timers ? handover : { ...handover, timers: event.timers }
    default:
      return afterUser(handover, event, scene)
  }
}

function afterPolicy(before: State, handover: Handover, event: Event, ledger: Ledger, emit: Emit): Handover {
  if (before.settings.handover.kind !== 'on') return handover
  if (hasGivenUp(handover) && !hasGivenUp(before.handover)) {
    emit({
      kind: 'say',
      text: 'Handovers are off until a compaction does better: two in a row left the context nearly as large as it was.',
    })
  }
  const scene = { ledger, settings: before.settings.handover.settings, nowMs: event.atMs, emit }
  const isReturn = event.kind === 'held' && handover.held.sending === 0 && isReturning(before, event.atMs)
  return isReturn ? storing(decided(handover, scene), scene, 'none') : afterEvent(handover, event, scene)
}

/** `before` is the State ahead of `event`, and `ledger` the ledger after it. */
export function reduceHandover(before: State, event: Event, ledger: Ledger, emit: Emit): Handover {
  const withParts = (handover: Handover, pace: Pace, held: Held) =>
    pace === handover.pace && held === handover.held ? handover : { ...handover, pace, held }
  const { pace, held } = before.handover
  const begun = withParts(
    before.handover,
    reducePace(pace, event, before.ledger, ledger),
    reduceHeld(held, event, emit),
  )
  const next = afterPolicy(before, begun, event, ledger, emit)
  const isBusy = isUnderWay(next.phase) || ledger.loops.main.status === 'running'
  return isBusy ? next : withParts(next, next.pace, release(next.held, emit))
}
