/** Takes one sample, or several. */
export type Sampler = () => number | readonly number[] | Promise<number | readonly number[]>

export function median(samples: readonly number[]): number {
  const middle = samples.toSorted((a, b) => a - b)[samples.length >> 1]
  if (middle === undefined) throw new Error('Nothing was measured.')
  return middle
}

/** The median of each sampler. They take turns, so that a busy spell of the machine falls on all alike. */
export async function inTurns<Name extends string>(rounds: number, samplers: Record<Name, Sampler>) {
  const runs = Object.entries<Sampler>(samplers).map(([name, sample]) => ({ name, sample, samples: [] as number[] }))
  for (let round = 0; round < rounds; round++)
    for (const { sample, samples } of runs) samples.push(...[await sample()].flat())
  return Object.fromEntries(runs.map(({ name, samples }) => [name, median(samples)])) as Record<Name, number>
}

/** Throws unless `work` gives text with `expected` in it, so that a failure is never taken for speed. */
export async function timed(work: () => string | Promise<string>, expected: string): Promise<number> {
  const startMs = performance.now()
  const text = await work()
  const tookMs = performance.now() - startMs
  if (!text.includes(expected)) throw new Error(`Expected "${expected}" in: ${text}`)
  return tookMs
}
