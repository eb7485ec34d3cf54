import type { Answer } from './reply.ts'
import { flatten, type ModelRequest } from './request.ts'

const charsPerToken = 4

export const tokensIn = (value: unknown) => Math.ceil(JSON.stringify(value).length / charsPerToken)

/** Returns a function that prices each answer in the API's `usage` shape, as a warm prompt cache would. */
export function usageMeter() {
  const cachedTokens = new Map<string, number>()
  return (request: ModelRequest, { usage = {}, ...answer }: Answer) => {
    const conversation = JSON.stringify([request.class, request.model, request.body.metadata, opening(request)])
    const context = usage.contextTokens ?? tokensIn(request.body)
    const read = usage.cacheReadTokens ?? Math.min(context, cachedTokens.get(conversation) ?? 0)
    const written = usage.cacheWriteTokens ?? Math.max(0, context - read)
    cachedTokens.set(conversation, context)
    return {
      input_tokens: Math.max(0, context - read - written),
      cache_read_input_tokens: read,
      cache_creation_input_tokens: written,
      cache_creation: {
        ephemeral_5m_input_tokens: usage.cacheTtl === '1h' ? 0 : written,
        ephemeral_1h_input_tokens: usage.cacheTtl === '1h' ? written : 0,
      },
      output_tokens: usage.outputTokens ?? tokensIn(answer),
    }
  }
}

const opening = ({ messages }: ModelRequest) => flatten(messages[0]?.content)
