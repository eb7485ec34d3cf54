import type { Call } from '../../ledger/call.ts'

const MAX_STREAK = 24

/** The latest calls that `isRepeat` accepts since the last other one that `isBreak` does, oldest first. */
export function streakOf(
  earlier: readonly Call[],
  isRepeat: (call: Call) => boolean,
  isBreak: (call: Call) => boolean,
): readonly Call[] {
  const streak: Call[] = []
  earlier.findLast((call) => {
    if (call.outcome === 'skipped') return false
    if (!isRepeat(call)) return isBreak(call)
    return streak.push(call) === MAX_STREAK
  })
  return streak.reverse()
}

/** The rows of every loop since the prompt that `call` works on. What follows a new prompt may have been asked for. */
export function sincePrompt(call: Call, earlier: readonly Call[]): readonly Call[] {
  if (earlier[0]?.loop === call.loop && earlier[0].turn === call.turn) return earlier
  return earlier.slice(earlier.findLastIndex((other) => other.turn !== call.turn && other.loop === call.loop) + 1)
}

export const after = (call: Call, earlier: readonly Call[]) => earlier.slice(earlier.lastIndexOf(call) + 1)

/** Whether the model had read `other`'s result when it asked for `call`. */
export const hasSeen = (call: Call, other: Call) => other.loop === call.loop && other.request.seq < call.request.seq

/** The calls of a request, when `call` is its last; else none. */
export function requestEndingIn(call: Call, earlier: readonly Call[]): readonly Call[] {
  const { callCount, seq } = call.request
  const calls = [...earlier.slice(earlier.length - callCount + 1), call]
  return calls.length === callCount && calls.every((each) => each.request.seq === seq) ? calls : []
}
