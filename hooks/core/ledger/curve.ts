export type Reset = 'compaction' | 'handover'

/** The largest context among `requests` consecutive requests. `reset` came just ahead of one of them. */
export type Point = { tokens: number; requests: number; reset?: Reset }

/** The main context's size over the whole session, at a resolution that halves whenever it fills up. */
export type Curve = { points: readonly Point[]; requestsPerPoint: number; pendingReset?: Reset }

export const NO_CURVE: Curve = { points: [], requestsPerPoint: 1 }

const MAX_POINTS = 256

const merged = (first: Point, second: Point | undefined): Point =>
  second === undefined
    ? first
    : {
        tokens: Math.max(first.tokens, second.tokens),
        requests: first.requests + second.requests,
        reset: first.reset ?? second.reset,
      }

export function withPoint({ points, requestsPerPoint, pendingReset }: Curve, tokens: number): Curve {
  const point = { tokens, requests: 1, reset: pendingReset }
  const last = points.at(-1)
  if (last && last.requests < requestsPerPoint)
    return { points: points.with(-1, merged(last, point)), requestsPerPoint }
  if (points.length < MAX_POINTS) return { points: [...points, point], requestsPerPoint }
  const halved = points.flatMap((each, index) => (index % 2 === 0 ? [merged(each, points[index + 1])] : []))
  return { points: [...halved, point], requestsPerPoint: 2 * requestsPerPoint }
}
