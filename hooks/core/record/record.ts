import { z } from '../../libs.ts'
import type { Card } from '../habits/card.ts'
import { Facts } from './facts.ts'
import { Git } from './git.ts'
import { list } from './list.ts'
import { Notes } from './notes.ts'

export const FORMAT = 1
export const MAX_SESSIONS = 50

/** `project` is a stable key, from the git origin or else the path; `worktree` is the checkout's root, or `dir`. */
export const Place = z.object({ project: z.string(), worktree: z.string(), dir: z.string() })
export type Place = z.infer<typeof Place>

/** What the user gave with `save` and `pin`. */
export const Saved = z.object({
  task: z.optional(z.string()),
  status: z.optional(z.string()),
  decisions: list(z.string()),
  pins: list(z.string()),
})
export type Saved = z.infer<typeof Saved>

export const NOTHING_SAVED: Saved = { decisions: [], pins: [] }

const Cost = z.object({ ms: z.number(), tokens: z.number(), usd: z.number() })

const StoredCard = z.object({
  number: z.number(),
  habit: z.string(),
  source: z.optional(z.enum(['habit judge', 'process judge'])),
  title: z.string(),
  fix: z.string(),
  tally: z.object({
    sightings: z.number(),
    cost: Cost,
    heldTokens: z.number(),
    evidence: list(
      z.object({ id: z.string(), label: z.string(), atMs: z.number(), isInAgent: z.boolean(), cost: Cost }),
    ),
  }),
  decision: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('open') }),
    z.object({ kind: z.literal('ignored') }),
    z.object({
      kind: z.literal('fixed'),
      text: z.string(),
      told: list(z.string()),
      sent: z.number(),
      sinceRequest: z.number(),
      creditPerOccasion: Cost,
      obeyed: z.number(),
      broken: z.number(),
    }),
  ]),
  saved: Cost,
}) satisfies z.ZodMiniType<Card>

/** The stored format. A field added later must be optional, so that every earlier file still opens. */
export const SessionRecord = z.object({
  format: z.literal(FORMAT),
  /** The session's id, or the name that it was saved under. */
  id: z.string(),
  /** Saved by the user, and so never pruned. */
  isNamed: z.boolean(),
  savedAtMs: z.number(),
  /** This lineage, oldest first, at most `MAX_SESSIONS`. `transcript` is a path. */
  sessions: list(z.object({ id: z.string(), transcript: z.string() })),
  place: Place,
  git: z.optional(Git),
  facts: Facts,
  notes: z.optional(Notes),
  saved: Saved,
  cards: list(StoredCard),
  /** How full the context was, from 0 to 1. */
  contextShare: z.optional(z.number()),
  /** The context's size when the notes were asked for, while they are about the present context. */
  notesAtTokens: z.optional(z.number()),
  /** The session began from an earlier record, and Claude has yet to read it. */
  isUntold: z.optional(z.boolean()),
  /** Messages that the user sent during a handover, and that have not reached Claude. */
  held: z.optional(list(z.string())),
})
export type SessionRecord = z.infer<typeof SessionRecord>

/** The moment and the checkout in which a record is read. With no `place`, nothing is compared. */
export type Now = { atMs: number; git?: Git; place?: Place }
