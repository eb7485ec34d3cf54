import type { Emit } from '../effect.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { withAttempt } from './pace.ts'
import { type Handover, isDeferred, type Phase, type Way } from './phase.ts'
import type { HandoverSettings, Method } from './settings.ts'
import { areNotesReady, isUnderWay, wayOf } from './standing.ts'

/** What one step of the handover has at hand. */
export type Scene = { ledger: Ledger; settings: HandoverSettings; nowMs: number; emit: Emit }

export const WATCHING: Phase = { kind: 'watching' }

/** Ends whatever was pending or under way. */
export function settled(handover: Handover, { emit }: Scene): Handover {
  if (handover.phase.kind === 'swapping' && isDeferred(handover.phase.way)) emit({ kind: 'disarm' })
  return { ...handover, phase: WATCHING }
}

export function storing(handover: Handover, { emit }: Scene, fallback: Method, way = wayOf(handover)): Handover {
  emit({ kind: 'store' })
  return { ...handover, phase: { kind: 'storing', way, fallback } }
}

/** Claude Code's own summary needs no record stored first. */
export function summarising(handover: Handover, { emit }: Scene, fallback: Method, way: Way): Handover {
  emit({ kind: 'swap', way })
  return { ...handover, phase: { kind: 'swapping', way, fallback } }
}

function run(handover: Handover, scene: Scene, method: Method, fallback: Method): Handover {
  if (method === 'builtin-compact')
    return summarising(handover, scene, fallback, isDeferred(wayOf(handover)) ? 'builtin-next-request' : 'builtin')
  if (method === 'external-command') {
    scene.emit({ kind: 'run-handoff-command', command: scene.settings.command })
    return { ...handover, phase: { kind: 'commanding', sinceMs: scene.nowMs, fallback } }
  }
  if (fallback === 'none' || areNotesReady(handover, scene.ledger)) return storing(handover, scene, fallback)
  return failed(
    { ...handover, phase: { kind: 'storing', way: wayOf(handover), fallback } },
    scene,
    'no notes could be written',
  )
}

/** Tries the fallback, once, or gives up. Nothing has changed in the session yet. */
export function failed(handover: Handover, scene: Scene, cause: string): Handover {
  if (!isUnderWay(handover.phase)) return handover
  const { fallback } = handover.phase
  const then = fallback === 'none' ? 'The session is unchanged.' : `Trying ${fallback}.`
  scene.emit({ kind: 'say', text: `The handover failed: ${cause}. ${then}` })
  return fallback === 'none' ? settled(handover, scene) : run(handover, scene, fallback, 'none')
}

/** Uses up the decision: the gap starts, and `asap` or `later` is spent. */
export const decided = (handover: Handover, { nowMs }: Scene): Handover => ({
  ...handover,
  pace: withAttempt(handover.pace, nowMs),
  wish: { kind: 'none' },
})

/** Carries out a decision to hand over, by the user's method. */
export function attempt(handover: Handover, scene: Scene): Handover {
  const { method, fallback } = scene.settings
  return run(decided(handover, scene), scene, method, fallback === method ? 'none' : fallback)
}
