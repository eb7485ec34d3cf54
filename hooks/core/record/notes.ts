import { z } from '../../libs.ts'

/** What only a model can say, as Markdown. `other` also holds the whole reply to a user's own prompt. */
export const Notes = z.object({
  /** `Facts.seq` when they were asked for: every later fact is news to them. */
  seq: z.number(),
  atMs: z.number(),
  focus: z.optional(z.string()),
  progress: z.optional(z.string()),
  findings: z.optional(z.string()),
  decisions: z.optional(z.string()),
  next: z.optional(z.string()),
  questions: z.optional(z.string()),
  other: z.optional(z.string()),
})
export type Notes = z.infer<typeof Notes>
