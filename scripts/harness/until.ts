import { setTimeout as sleep } from 'node:timers/promises'

const pollMs = 20
const patienceMs = 30_000

/** Polls until `probe` gives something truthy, and returns it. `failure` words the error if that never happens. */
export async function until<T>(
  probe: () => T | Promise<T>,
  failure: () => string = () => `Never held: ${probe}`,
  timeoutMs = patienceMs,
): Promise<NonNullable<T>> {
  const deadlineMs = performance.now() + timeoutMs
  while (true) {
    const found = await probe()
    if (found) return found
    if (performance.now() > deadlineMs) throw new Error(failure())
    await sleep(pollMs)
  }
}
