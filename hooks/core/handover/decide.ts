import { inTokens } from '../amounts.ts'
import { attempt, decided, type Scene, storing, summarising, WATCHING } from './attempt.ts'
import type { Moment } from './moment.ts'
import { areNotesDue, IDLE_NOTES_MS } from './notes-due.ts'
import { withNotesCall } from './pace.ts'
import type { Handover, Obstacle, Phase } from './phase.ts'
import { type GoReason, type Verdict, verdictOf } from './policy.ts'
import { areNotesReady, runningWork } from './standing.ts'
import { reasonOf } from './status.ts'

type Go = Extract<Verdict, { isPastBrake: boolean }>

export const OBSTACLES: Readonly<Record<Obstacle, string>> = {
  dialog: 'a dialog is open',
  draft: 'you are writing a message',
  agent: 'a subagent is running',
  task: 'a background task is running',
  timer: 'a timer is set',
}

const inPhase = (handover: Handover, phase: Phase): Handover => ({ ...handover, phase })

function obstacleOf(handover: Handover, scene: Scene, { isPastBrake }: Go): Obstacle | undefined {
  if (handover.survey?.hasDialog) return 'dialog'
  if (handover.survey?.hasDraft) return 'draft'
  return isPastBrake ? undefined : runningWork(handover, scene.ledger)
}

function withAlarm(handover: Handover, { emit }: Scene, alarmAtMs: number): Handover {
  if (alarmAtMs !== handover.alarmAtMs) emit({ kind: 'alarm', atMs: alarmAtMs })
  return { ...handover, alarmAtMs }
}

/** The countdown as at now, with an alarm for its next second. */
export function counting(
  handover: Handover,
  scene: Scene,
  { reason, endsAtMs }: { reason: GoReason; endsAtMs: number },
): Handover {
  const leftSeconds = Math.ceil((endsAtMs - scene.nowMs) / 1_000)
  const next = inPhase(handover, { kind: 'countdown', reason, endsAtMs, leftSeconds })
  return withAlarm(next, scene, endsAtMs - 1_000 * (leftSeconds - 1))
}

function atPause(handover: Handover, scene: Scene, go: Go): Handover {
  const { phase, notes, survey } = handover
  const obstacle = obstacleOf(handover, scene, go)
  if (obstacle) {
    const isNews = phase.kind !== 'postponed' && obstacle !== 'draft' && obstacle !== 'dialog'
    if (isNews) scene.emit({ kind: 'say', text: `A handover is due. It waits, because ${OBSTACLES[obstacle]}.` })
    return inPhase(handover, { kind: 'postponed', obstacle })
  }
  if (notes.writingAtTokens !== undefined) return inPhase(handover, { kind: 'preparing' })
  if (phase.kind === 'countdown') return scene.nowMs < phase.endsAtMs ? handover : attempt(handover, scene)
  const { countdownMs } = scene.settings
  if (countdownMs === 0 || survey?.surface === 'none') return attempt(handover, scene)
  return counting(handover, scene, { reason: go.reason, endsAtMs: scene.nowMs + countdownMs })
}

function inTurn(handover: Handover, scene: Scene): Handover {
  if (handover.survey?.hasAgents) return handover
  // The user's own command needs a turn of its own, so within one Claude Code's summary stands in for it.
  if (scene.settings.method !== 'internal-handoff')
    return summarising(decided(handover, scene), scene, 'none', 'builtin-next-request')
  const isReady = areNotesReady(handover, scene.ledger) && handover.notes.writingAtTokens === undefined
  return isReady ? storing(decided(handover, scene), scene, 'none', 'next-request') : handover
}

function staying(handover: Handover, scene: Scene, { place, pace }: Moment): Handover {
  // Only a pause can tell that a handover which was due no longer is.
  if (place === 'turn' || (place === 'break' && handover.phase.kind !== 'watching')) return handover
  const nextMs = [IDLE_NOTES_MS, pace.cacheLifeMs]
    .map((ms) => pace.repliedAtMs + ms)
    .filter((atMs) => atMs > scene.nowMs)
  const next = handover.phase.kind === 'done' ? handover : inPhase(handover, WATCHING)
  return nextMs.length > 0 && scene.settings.handsOverWhenIdle ? withAlarm(next, scene, Math.min(...nextMs)) : next
}

function withNotesIfDue(handover: Handover, scene: Scene, moment: Moment, verdict: Verdict): Handover {
  const isPostponed = verdict.kind === 'hand-over' && !verdict.isPastBrake && runningWork(handover, scene.ledger)
  if (isPostponed || handover.notes.writingAtTokens !== undefined || !areNotesDue(moment, scene.settings))
    return handover
  scene.emit({ kind: 'write-notes' })
  const { contextTokens } = moment
  return {
    ...handover,
    pace: withNotesCall(handover.pace, contextTokens),
    notes: { ...handover.notes, writingAtTokens: contextTokens },
  }
}

/** Acts on the policy's verdict, with a fresh survey of the host at hand. */
export function decide(before: Handover, scene: Scene, moment: Moment): Handover {
  const verdict = verdictOf(moment, scene.settings)
  const handover = withNotesIfDue(before, scene, moment, verdict)
  if (verdict.kind === 'stay') return staying(handover, scene, moment)
  if (scene.settings.isDryRun) {
    if (verdict.kind === 'offer') return handover
    const reason = reasonOf(verdict, moment, scene.settings)
    scene.emit({
      kind: 'say',
      text: `Dry run: would hand over now, at ${inTokens(moment.contextTokens)} tokens, because ${reason}.`,
    })
    return inPhase(decided(handover, scene), WATCHING)
  }
  if (verdict.kind === 'compact') return inTurn(handover, scene)
  if (verdict.kind !== 'offer' && verdict.reason !== 'idle') return atPause(handover, scene, verdict)
  if (runningWork(handover, scene.ledger)) return inPhase(handover, WATCHING)
  return inPhase(handover, {
    kind: verdict.kind !== 'offer' && areNotesReady(handover, scene.ledger) ? 'away' : 'offering',
  })
}
