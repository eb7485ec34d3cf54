import { z } from '../libs.ts'

export const MAX_PASSAGES = 12
export const DEFAULT_PASSAGES = 6

export const RecallInput = z.object({
  query: z.string().check(z.regex(/\S/)),
  from: z.optional(z.enum(['user', 'claude', 'calls'])),
  limit: z.optional(z.number()),
})
export type RecallInput = z.infer<typeof RecallInput>

/** The tool as Claude sees it. */
export const RECALL_TOOL = {
  name: 'recall',
  description:
    'Search what was said and done earlier in this work, including all that a compaction, /clear or handover removed ' +
    "from your context: the user's messages, your replies, tool calls with their output, and saved records. Use it " +
    'before asking the user to repeat something, or running a command again only to see its output. It matches words, ' +
    'not meaning, so give words that the passage itself would hold: names, paths, identifiers, error text.',
  inputSchema: {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'A few distinctive words. Put an exact phrase in double quotes.' },
      from: {
        type: 'string',
        enum: ['user', 'claude', 'calls'],
        description: "Only the user's messages, only your replies, or only tool calls. Leave out to search everything.",
      },
      limit: {
        type: 'integer',
        minimum: 1,
        maximum: MAX_PASSAGES,
        description: `Passages; ${DEFAULT_PASSAGES} by default.`,
      },
    },
    required: ['query'],
  },
}
