import type { Call } from '../ledger/call.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Cost } from './cost.ts'

export type Waste = {
  /** What repeats: sightings prove a habit together only when they share this. */
  subject: string
  /** The calls that were wasted; usually just the one at hand. Each request among them is one sighting. */
  wasted: readonly Call[]
  /** Calls that belong to the story and cost nothing, such as the first, rightful run. */
  innocent?: readonly Call[]
  /** What the fix would have spared. */
  cost: Cost
  /** Set on weak evidence: the fewest sightings, with this one, that can prove the habit. */
  minSightings?: number
  /** What Claude keeps doing. A narrow band cuts its end. */
  title: string
  /** What to do instead, addressed to Claude, in this project's own commands. */
  fix: string
}

/** `clean`: the occasion for the habit came, and the waste did not. */
export type Sighting = Waste | 'clean' | undefined

export type Detector = {
  habit: string
  /** `circles` is proved by repeating, `expense` by what it adds up to. */
  family: 'circles' | 'expense'
  /** How many sightings of each subject it takes, where that is more than its family asks. */
  minSightings?: number
  /** Sightings more requests apart than this are unrelated, and do not add up to a card. */
  maxGapRequests?: number
  /** Whether `order`, a sentence of the user or CLAUDE.md that asks for repetition, asks for this. */
  isAskedBy?(order: string, call: Call): boolean
  /** Judges one call against the rows before it, oldest first, of every loop. */
  sight(call: Call, earlier: readonly Call[], ledger: Ledger): Sighting
}
