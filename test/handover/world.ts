import { recordOf } from '../../hooks/core/carry/snapshot.ts'
import { asOneMessage } from '../../hooks/core/handover/held.ts'
import { isDeferred } from '../../hooks/core/handover/phase.ts'
import { isHolding, isRecordTheAnswer } from '../../hooks/core/handover/standing.ts'
import { MAIN } from '../../hooks/core/ledger/event.ts'
import { settingsOf } from '../../hooks/core/settings.ts'
import { INITIAL } from '../../hooks/core/state.ts'
import { step } from '../../hooks/core/step.ts'
import { formAfterClear } from '../../hooks/core/successor.ts'

const PLACE = { project: '/app', worktree: '/app', dir: '/app' }

/** A stand-in for the host around the real `step`. Effects wait in `pending` until the test performs them. */
export class World {
  nowMs = 1e12
  conversation = 0
  contextTokens = 30_000
  freshTokens = 30_000
  windowTokens = 1_000_000
  host = {
    compaction: { atTokens: 367_000, setBy: 'host' },
    surface: 'terminal',
    hasDraft: false,
    hasDialog: false,
    hasAgents: false,
  }
  armed = undefined
  eventCount = 0
  pending = []
  alarms = []
  /** Every effect so far, every message that reached Claude, and every replacement of the context. */
  effects = []
  arrived = []
  swaps = []

  constructor(options = {}) {
    this.state = { ...INITIAL, settings: settingsOf({ judges: false, ...options }) }
    this.send({ kind: 'measured', windowTokens: this.windowTokens, memoryTokens: 0, mcpTokens: 0 })
  }

  get phase() {
    return this.state.handover.phase.kind
  }

  get isRunning() {
    return this.state.ledger.loops.main.status === 'running'
  }

  said = () => this.effects.flatMap((effect) => (effect.kind === 'say' ? [effect.text] : []))
  count = (kind) => this.effects.filter((effect) => effect.kind === kind).length

  send(happening) {
    const before = this.state
    const { state, effects } = step(before, { ...happening, atMs: this.nowMs })
    this.state = state
    this.eventCount++
    this.effects.push(...effects)
    this.pending.push(...effects.map((effect) => ({ effect, conversation: this.conversation })))
    this.watch?.(before, happening, effects)
  }

  deliver(text) {
    this.arrived.push(...text.split('\n\n'))
    this.send({ kind: 'prompt', loop: MAIN, text })
  }

  /** The user sends a message; one with an image cannot be held, and may have to stay in the box. */
  submit(text, hasImage = false) {
    if (!hasImage && this.host.surface !== 'none' && isHolding(this.state, this.nowMs))
      return this.send({ kind: 'held', text })
    const { texts, sending } = this.state.handover.held
    if (sending > 0) return 'refused'
    if (texts.length > 0) this.send({ kind: 'held-joined' })
    this.deliver(asOneMessage([...texts, text]))
  }

  compact(way) {
    const byRecord = isRecordTheAnswer(this.state, '')
    this.swaps.push(way)
    this.contextTokens = this.freshTokens
    this.send({ kind: 'compacted', loop: MAIN, byRecord })
  }

  request(growthTokens, callCount, cache = 'written') {
    if (this.armed) this.compact(this.armed)
    this.armed = undefined
    this.contextTokens += growthTokens
    const usage = {
      uncached: 0,
      read: this.contextTokens - 100,
      written: 100,
      writtenForHour: 0,
      output: 50,
      [cache]: 100,
    }
    this.send({ kind: 'request', loop: MAIN, id: '' })
    this.send({ kind: 'reply', loop: MAIN, model: 'opus', usage, text: 'Words.', callCount, tookMs: 1 })
  }

  /** One whole turn that ends at about `contextTokens`, with all effects performed. */
  turn(contextTokens, end = 'answer', cache = 'written') {
    this.submit(`message ${this.arrived.length}`)
    this.settle()
    this.request(0, 1, cache)
    this.request(contextTokens - this.contextTokens, 0, cache)
    this.send({ kind: 'turn-ended', loop: MAIN, end })
    return this.settle()
  }

  settle(fails = this.fails ?? (() => false)) {
    while (this.pending.length > 0) this.perform(0, fails(this.pending[0].effect))
    return this
  }

  wait(ms, isSettling = true) {
    const untilMs = this.nowMs + ms
    for (;;) {
      const [alarm] = this.alarms.sort((a, b) => a.dueMs - b.dueMs)
      if (!alarm || alarm.dueMs > untilMs) break
      this.alarms.shift()
      this.nowMs = Math.max(this.nowMs, alarm.dueMs)
      if (alarm.conversation === this.conversation) this.send({ kind: 'alarm-rang', dueMs: alarm.dueMs })
      if (isSettling) this.settle()
    }
    this.nowMs = untilMs
    return this
  }

  startFresh() {
    const [form, record] = [
      formAfterClear(this.state),
      recordOf(this.state, { id: `s${this.conversation}`, transcript: '', place: PLACE, atMs: this.nowMs }),
    ]
    this.swaps.push('fresh')
    this.conversation++
    this.contextTokens = this.freshTokens
    this.send({ kind: 'cleared' })
    this.send({ kind: 'restored', form, record })
  }

  perform(index, isFailing) {
    const [{ effect, conversation }] = this.pending.splice(index, 1)
    const answer = (happening) => conversation === this.conversation && this.send(happening)
    const orFail = (work) => (isFailing ? answer({ kind: 'handover-failed', cause: 'made to fail' }) : work())
    const notes = isFailing ? undefined : { seq: 0, atMs: this.nowMs, focus: 'The work.' }
    switch (effect.kind) {
      case 'alarm':
        return this.alarms.push({ dueMs: effect.atMs, conversation })
      case 'survey':
        answer({ kind: 'measured', windowTokens: this.windowTokens, memoryTokens: 0, mcpTokens: 0 })
        return isFailing || answer({ kind: 'surveyed', place: effect.place, survey: { ...this.host } })
      case 'write-notes':
        return answer({ kind: 'notes-written', notes })
      case 'read-handoff-file':
        return answer({ kind: 'handoff-read', notes })
      case 'run-handoff-command':
        return orFail(() => this.request(0, 1))
      case 'store':
        return orFail(() => answer({ kind: 'stored' }))
      case 'swap':
        if (isDeferred(effect.way)) return orFail(() => Object.assign(this, { armed: effect.way }))
        // The host refuses to swap under a turn.
        if (this.isRunning) return answer({ kind: 'handover-failed', cause: 'a turn is running' })
        return orFail(() => (effect.way === 'fresh' ? this.startFresh() : this.compact(effect.way)))
      case 'disarm':
        return Object.assign(this, { armed: undefined })
      case 'send-held':
        if (!isFailing) this.deliver(effect.text)
        return this.send({ kind: isFailing ? 'held-unsent' : 'held-sent' })
    }
  }
}
