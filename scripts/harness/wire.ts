import { randomUUID } from 'node:crypto'
import type { ServerResponse } from 'node:http'
import type { Answer, Failure } from './reply.ts'
import type { RequestBody } from './request.ts'

const errorTypes: Record<number, string> = {
  400: 'invalid_request_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
}

const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '').slice(0, 24)}`

export function sendJson(response: ServerResponse, status: number, value: unknown) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value))
}

export function sendFailure(response: ServerResponse, { status, message = 'Scripted failure' }: Failure) {
  sendJson(response, status, { type: 'error', error: { type: errorTypes[status] ?? 'api_error', message } })
}

/** Sends an answer as the Messages API would: as server-sent events if the request asked for them. */
export function sendAnswer(response: ServerResponse, body: RequestBody, answer: Answer, usage: object) {
  const { text, calls = [], stopReason = calls.length > 0 ? 'tool_use' : 'end_turn' } = answer
  const content = [
    ...(text === undefined ? [] : [{ type: 'text' as const, text }]),
    ...calls.map(({ id = newId('toolu'), name, input }) => ({ type: 'tool_use' as const, id, name, input })),
  ]
  const head = { id: newId('msg'), type: 'message', role: 'assistant', model: body.model, usage }
  const stop = { stop_reason: stopReason, stop_sequence: null }
  response.setHeader('request-id', newId('req'))
  if (!body.stream) return sendJson(response, 200, { ...head, ...stop, content })

  const emit = (type: string, data: object = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`)
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  emit('message_start', { message: { ...head, content: [], stop_reason: null } })
  for (const [index, block] of content.entries()) {
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
    emit('content_block_start', { index, content_block: { ...block, ...empty } })
    emit('content_block_delta', { index, delta })
    emit('content_block_stop', { index })
  }
  emit('message_delta', { delta: stop, usage })
  emit('message_stop')
  response.end()
}
