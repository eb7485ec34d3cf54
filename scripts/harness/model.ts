import type { IncomingMessage, ServerResponse } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { serveLoopback } from './loopback.ts'
import type { Reply, Responder } from './reply.ts'
import { type ModelRequest, type RequestBody, type RequestClass, readRequest } from './request.ts'
import { until } from './until.ts'
import { tokensIn, usageMeter } from './usage.ts'
import { sendAnswer, sendFailure, sendJson } from './wire.ts'

/** What the model says to each class of request. Past the end of a list, or with none, it says "Done." */
export type Script = Partial<Record<RequestClass, (Reply | Responder)[] | Responder>>

type Match = RequestClass | ((request: ModelRequest) => boolean)

const matcher = (match: Match) =>
  typeof match === 'string' ? (request: ModelRequest) => request.class === match : match

/** Starts a scripted Messages API on loopback. An error thrown by the script is thrown again by `close`. */
export async function startModel(script: Script = {}) {
  const requests: ModelRequest[] = []
  const errors: unknown[] = []
  const usageOf = usageMeter()
  const all = (match: Match) => requests.filter(matcher(match))

  async function replyTo(request: ModelRequest) {
    const steps = script[request.class] ?? []
    const step = Array.isArray(steps) ? (steps[request.index] ?? 'Done.') : steps
    const reply = typeof step === 'function' ? await step(request) : step
    return typeof reply === 'string' ? { text: reply } : reply
  }

  async function respond(incoming: IncomingMessage, response: ServerResponse) {
    const path = incoming.url?.split('?')[0]
    if (path === '/v1/messages/count_tokens')
      return sendJson(response, 200, { input_tokens: tokensIn(await json(incoming)) })
    if (path !== '/v1/messages') return sendFailure(response, { status: 404 })

    const body = (await json(incoming)) as RequestBody
    const requestClass = (incoming.headers['x-claude-code-request-class'] ?? 'auxiliary') as RequestClass
    const request = readRequest(body, requestClass, all(requestClass).length)
    requests.push(request)
    const reply = await replyTo(request)
    if (reply.delayMs) await sleep(reply.delayMs, undefined, { ref: false })
    if ('status' in reply) sendFailure(response, reply)
    else sendAnswer(response, body, reply, usageOf(request, reply))
  }

  const server = await serveLoopback((incoming, response) =>
    respond(incoming, response).catch((error) => {
      // A session killed while it was sending is no fault of the script.
      if (incoming.complete) errors.push(error)
      sendFailure(response, { status: 400, message: String(error) })
    }),
  )

  return {
    url: server.url,
    /** Every request so far, in order of arrival. */
    requests,
    /** The requests so far of a class, or that pass a test. */
    all,
    /** The first request that matches, whether it has arrived already or is still to come. */
    waitFor: (match: Match) =>
      until(
        () => all(match)[0],
        () => `No request matched ${match}. The last ones:\n${requests.slice(-5).map(outline).join('\n')}`,
      ),
    async close() {
      await server.close()
      if (errors.length > 0) throw errors[0]
    },
  }
}

const outline = (request: ModelRequest) =>
  `  ${request.class} ${request.index}: ${JSON.stringify(request.newText.slice(-300))}`
