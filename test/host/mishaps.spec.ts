// What the real host cannot be made to do on cue, played to the hooks by a stand-in for `$`.
import { afterEach, expect, test, vi } from 'vitest'
import { MINUTE_MS } from '../../hooks/core/amounts.ts'
import { settingsOf } from '../../hooks/core/settings.ts'
import { timeRun, watchCall } from '../../hooks/host/calls.ts'
import { compact } from '../../hooks/host/compaction.ts'
import { askForNotes } from '../../hooks/host/notes.ts'
import { sendHeld, submit } from '../../hooks/host/prompts.ts'
import { dispatch, newSession } from '../../hooks/host/session.ts'

afterEach(() => vi.useRealTimers())

async function opened(handover = {}) {
  vi.useFakeTimers()
  const $ = {
    ui: { log: vi.fn(), invalidate() {} },
    clock: { after: (ms, run) => ({ timer: setTimeout(run, ms), cancel() {} }) },
    session: { id: async () => 's1', root: async () => '/app', cwd: async () => '/app', info: async () => ({}) },
  }
  const session = { ...newSession(settingsOf({})), id: 's1', machine: { disk: { read: async () => undefined } } }
  await dispatch($, session, { kind: 'opened', root: '/app' })
  session.state = { ...session.state, handover: { ...session.state.handover, ...handover } }
  return { $, session }
}

const typed = (text, more = {}) => ({ text, origin: { kind: 'composer' }, ...more })
const STORING = { phase: { kind: 'storing', way: 'fresh', fallback: 'none' } }

test('a message with an image cancels the handover, and keeps its image behind the held message', async () => {
  const { $, session } = await opened(STORING)
  const enter = vi.fn(async ({ text }) => ({ text }))
  const attachments = [{ type: 'image' }]
  expect(await submit($, session, typed('First'), enter)).toHaveProperty('drop')
  await submit($, session, typed('Look', { attachments }), enter)
  expect(enter.mock.calls).toEqual([[typed('First\n\nLook', { attachments })]])
  expect(session.state.handover).toMatchObject({ phase: { kind: 'watching' }, held: { texts: [] } })
})

test('a held message that the host refuses is kept, and the user is told', async () => {
  const { $, session } = await opened({ held: { texts: ['First'], sending: 1, isStuck: false } })
  await sendHeld({ ...$, prompt: { submit: async () => ({ drop: 'a limit was reached' }) } }, session, 'First')
  expect(session.state.handover.held).toEqual({ texts: ['First'], sending: 0, isStuck: true })
  expect($.ui.log.mock.lastCall[0]).toMatch(/a limit was reached.*redeliver/)
})

test('a call for notes that hangs is given up after three minutes', async () => {
  const { $, session } = await opened()
  const fork = (_, { signal }) =>
    new Promise((resolve) => signal.addEventListener('abort', () => resolve({ isAnswered: false, reason: 'aborted' })))
  const asking = askForNotes({ ...$, model: { fork } }, session)
  await vi.advanceTimersByTimeAsync(3 * MINUTE_MS)
  expect([await asking, session.faults]).toEqual([undefined, ['writing notes: aborted']])
})

test.each([
  ['skipped when the record is ready', { readyAtTokens: 0 }, { skip: "longhaul's record is ready" }],
  ['left to the host when it is not', {}, { messages: [] }],
])('a precomputed summary is %s, and changes nothing', async (_, notes, result) => {
  const { $, session } = await opened({ notes })
  const { state } = session
  expect(await compact($, session, { trigger: 'precompute', messages: [] }, async () => ({ messages: [] }))).toEqual(
    result,
  )
  expect(session.state).toBe(state)
})

test('a call counts only the output that Claude saw, and not the wait for permission', async () => {
  const { $, session } = await opened()
  const e = { tool: 'Bash', tool_use_id: 't1', command: './report.sh' }
  const ran = { text: 'x'.repeat(2_000), result: { stdout: 'x'.repeat(50_000_000) } }
  await watchCall($, session, e, () => {
    vi.advanceTimersByTime(10 * MINUTE_MS)
    return timeRun(e, async () => vi.advanceTimersByTime(3_000) && ran)
  })
  expect(session.state.ledger.calls).toMatchObject([{ workedMs: 3_000, outputTokens: 500 }])
})
