import { MINUTE_MS } from '../amounts.ts'
import { appended, changed, renewed } from '../bounded.ts'
import { type Call, labelOf } from '../ledger/call.ts'
import { MAIN } from '../ledger/event.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Totals } from '../ledger/totals.ts'
import { type Evidence, MAX_EVIDENCE, NO_TALLY, type Tally, withTally } from './card.ts'
import { FREE, scaled } from './cost.ts'
import type { Detector, Waste } from './detector.ts'
import { NO_ORDERS, type Orders, ordersAfter, ordersFor } from './detectors/orders.ts'
import { DETECTORS } from './detectors.ts'

/** Waste that was seen and is no card yet. Once proven, its tally moves to the card, as does each later sighting. */
type Suspicion = {
  habit: string
  subject: string
  firstRequest: number
  lastRequest: number
  tally: Tally
  isProven: boolean
}

export type Suspicions = {
  list: readonly Suspicion[]
  /** The ids of calls that already count toward a habit. */
  claimed: readonly string[]
  /** The habits that have a card. */
  proven: readonly string[]
  /** For each habit, how often its occasion came, wasted or not. */
  occasions: Readonly<Record<string, number>>
  orders: Orders
}

export const NO_SUSPICIONS: Suspicions = { list: [], claimed: [], proven: [], occasions: {}, orders: NO_ORDERS }

/** What one call showed. */
export type Finding =
  | { kind: 'clean'; habit: string; call: Call }
  | { kind: 'waste'; habit: string; call: Call; title: string; fix: string; tally: Tally }

const MAX_SUSPICIONS = 48
const MAX_CLAIMED = 300
const COSTLY_REPEAT_MS = 2 * MINUTE_MS
const EXPENSIVE = { ms: MINUTE_MS, tokens: 8_000, share: 0.02 }
/** Early in a session anything is a large share of the cost, so a share proves nothing short of these. */
const SHARE_NEEDS = { requests: 12, sightings: 3 }
/** Money alone is worth an interruption from what `EXPENSIVE.tokens` cost to put in Opus's cache for an hour. */
const MIN_USD = 0.08

function isProof({ family, minSightings = 1 }: Detector, { sightings, cost }: Tally, session: Totals): boolean {
  if (sightings < minSightings) return false
  if (family === 'circles') return sightings >= 2 || cost.ms >= COSTLY_REPEAT_MS
  const isLargeShare =
    session.requests >= SHARE_NEEDS.requests &&
    sightings >= SHARE_NEEDS.sightings &&
    cost.usd > EXPENSIVE.share * session.usd &&
    (cost.usd >= MIN_USD || cost.ms + cost.tokens > 0)
  return sightings >= 2 && (cost.ms >= EXPENSIVE.ms || cost.tokens >= EXPENSIVE.tokens || isLargeShare)
}

function tallyOf({ wasted, innocent = [], cost }: Waste, root: string): Tally {
  const evidenceOf = (call: Call, isWaste: boolean): Evidence => ({
    id: call.id,
    label: labelOf(call, root),
    atMs: call.atMs,
    isInAgent: call.loop !== MAIN,
    cost: isWaste ? scaled(cost, 1 / wasted.length) : FREE,
  })
  const evidence = [...innocent.map((call) => evidenceOf(call, false)), ...wasted.map((call) => evidenceOf(call, true))]
  const heldTokens = wasted.every((call) => call.loop === MAIN) ? cost.tokens : 0
  const sightings = new Set(wasted.map((call) => call.request.seq)).size
  return { sightings, cost, heldTokens, evidence: evidence.slice(-MAX_EVIDENCE) }
}

function suspect(suspicions: Suspicions, detector: Detector, waste: Waste, ledger: Ledger): [Suspicions, Tally?] {
  const { habit, maxGapRequests = Infinity } = detector
  const request = waste.wasted[0]?.request.seq ?? 0
  const isSame = (other: Suspicion) => other.habit === habit && other.subject === waste.subject
  const known = suspicions.list.find((other) => isSame(other) && request - other.lastRequest <= maxGapRequests)
  const tally = withTally(known?.tally ?? NO_TALLY, tallyOf(waste, ledger.root))
  const firstRequest = known?.firstRequest ?? request
  const hasCard = suspicions.proven.includes(habit)
  // What one request did several times at once is a single occurrence.
  const isOneOccurrence = known !== undefined && firstRequest === request
  const isProven =
    known?.isProven ||
    (hasCard && (waste.minSightings ?? detector.minSightings) === undefined) ||
    (!isOneOccurrence && tally.sightings >= (waste.minSightings ?? 1) && isProof(detector, tally, ledger.totals))
  const proven = isProven && !hasCard ? [...suspicions.proven, habit] : suspicions.proven
  const suspicion = {
    habit,
    subject: waste.subject,
    firstRequest,
    lastRequest: request,
    tally: isProven ? NO_TALLY : tally,
    isProven,
  }
  const ids = waste.wasted.map((call) => call.id)
  const list = renewed(suspicions.list, suspicion, isSame, MAX_SUSPICIONS)
  return [
    { ...suspicions, list, proven, claimed: appended(suspicions.claimed, ids, MAX_CLAIMED) },
    isProven ? tally : undefined,
  ]
}

const isClaimed = ({ wasted }: Waste, { claimed }: Suspicions) => wasted.some(({ id }) => claimed.includes(id))

const isAskedFor = (call: Call, { isAskedBy }: Detector, orders: Orders, ledger: Ledger) =>
  isAskedBy !== undefined && ordersFor(call, orders, ledger).some((order) => isAskedBy(order, call))

/** Shows each row that has just entered the ledger to the detectors. */
export function examine(before: Suspicions, ledger: Ledger): [Suspicions, readonly Finding[]] {
  const orders = ordersAfter(before.orders, ledger)
  let suspicions = orders === before.orders ? before : { ...before, orders }
  const findings: Finding[] = []
  ledger.entered.forEach((call, index) => {
    if (call.outcome === 'skipped') return
    const earlier = ledger.calls.slice(0, index - ledger.entered.length)
    for (const detector of DETECTORS) {
      const { habit } = detector
      const sighting = detector.sight(call, earlier, ledger)
      if (sighting === undefined) continue
      if (sighting !== 'clean' && (isClaimed(sighting, suspicions) || isAskedFor(call, detector, orders, ledger)))
        continue
      const occasions = { ...suspicions.occasions, [habit]: (suspicions.occasions[habit] ?? 0) + 1 }
      suspicions = { ...suspicions, occasions }
      if (sighting === 'clean') {
        findings.push({ kind: 'clean', habit, call })
        continue
      }
      const [next, tally] = suspect(suspicions, detector, sighting, ledger)
      suspicions = next
      const { title, fix, wasted } = sighting
      if (tally) findings.push({ kind: 'waste', habit, call: wasted.at(-1) ?? call, title, fix, tally })
    }
  })
  return [suspicions, findings]
}

/** `suspicions` with `change` applied to every tally. */
export function withTallies(suspicions: Suspicions, change: (tally: Tally) => Tally): Suspicions {
  const list = changed(suspicions.list, (each) => {
    const tally = change(each.tally)
    const { habit, subject, firstRequest, lastRequest, isProven } = each
    return tally === each.tally ? each : { habit, subject, firstRequest, lastRequest, tally, isProven }
  })
  return list === suspicions.list ? suspicions : { ...suspicions, list }
}
