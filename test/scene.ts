import type { Effect } from '../hooks/core/effect.ts'
import type { Event, Happening } from '../hooks/core/event.ts'
import type { Fields } from '../hooks/core/fields.ts'
import { MAIN } from '../hooks/core/ledger/event.ts'
import { INITIAL } from '../hooks/core/state.ts'
import { step } from '../hooks/core/step.ts'

export const ROOT = '/work/shop'
export const START_MS = Date.parse('2026-03-02T09:00:00Z')

const MODEL = 'claude-opus-4-6'
const FRESH_TOKENS = 30_000
const REQUEST_MS = 4_000

type Options = { seconds?: number; isError?: boolean; result?: Fields }
type Use = { kind: 'use'; tool: string; input: Fields; output: string } & Options
type Request = { kind: 'uses'; uses: readonly Use[]; text: string }
type Agent = { kind: 'agent'; loop: string; beats: readonly Beat[] }

/** A call in a request of its own, a request, an agent's work, any event, or a list of those. */
export type Beat = Use | Request | Agent | Happening | readonly Beat[]

export const call = (tool: string, input: Fields, output = '', options: Options = {}): Use => ({
  kind: 'use',
  tool,
  input,
  output,
  ...options,
})

/** `count` distinct lines of about ten tokens each. */
export const source = (count: number, seed = 'a', first = 1) =>
  Array.from({ length: count }, (_, n) => `let ${seed}_${first + n} = lookUp(${first + n}, 'an entry')`).join('\n')

export const bash = (command: string, output = '', options?: Options) => call('Bash', { command }, output, options)

export function read(file: string, { lines = 100, offset = 0, limit = 0, seed = 'a' } = {}) {
  const first = offset || 1
  const numbered = source(limit || lines, seed, first)
    .split('\n')
    .map((line, n) => `${first + n}\t${line}`)
  const input = { file_path: `${ROOT}/${file}`, offset: offset || undefined, limit: limit || undefined }
  return call('Read', input, numbered.join('\n'))
}

export const edit = (file: string, from: string, to: string) =>
  call('Edit', { file_path: `${ROOT}/${file}`, old_string: from, new_string: to }, 'Updated.')

/** The `n`th of many unrelated one-line edits. */
export const tweak = (n: number, file = 'src/cart.ts') => edit(file, `limit_${n} = 10`, `limit_${n} = 20`)

export const write = (file: string, content: string) =>
  call('Write', { file_path: `${ROOT}/${file}`, content }, 'Written.')

export const say = (text: string): Happening => ({ kind: 'prompt', loop: MAIN, text })
export const compaction = (): Happening => ({ kind: 'compacted', loop: MAIN })

/** One request that makes several calls. */
export const together = (...uses: Use[]): Request => ({ kind: 'uses', uses, text: '' })

/** A request with no call, which ends the turn. */
export const answer = (text = 'Done.'): Beat => [
  { kind: 'uses', uses: [], text },
  { kind: 'turn-ended', loop: MAIN, end: 'answer' },
]

/** `beats` in a subagent's loop; a `say` there is its brief. */
export const inAgent = (loop: string, ...beats: Beat[]): Agent => ({ kind: 'agent', loop, beats })

export const times = (count: number, beatFor: (n: number) => Beat): Beat[] =>
  Array.from({ length: count }, (_, n) => beatFor(n))

/** The events of a made-up session. Calls are `call-1`, `call-2`…, and each context grows by what enters it. */
export function eventsOf(...beats: Beat[]): Event[] {
  const events: Event[] = []
  const contexts = new Map<string, number>()
  let [atMs, calls] = [START_MS, 0]
  const add = (happening: Happening) => events.push({ ...happening, atMs })

  function request({ uses, text }: Request, loop: string) {
    const context = contexts.get(loop) ?? FRESH_TOKENS
    const output = Math.ceil((text.length + JSON.stringify(uses.map((use) => use.input)).length) / 4)
    const usage = { uncached: 0, read: context - 200, written: 200, writtenForHour: 0, output }
    add({ kind: 'request', loop, id: `request-${events.length}` })
    atMs += REQUEST_MS
    add({ kind: 'reply', loop, model: MODEL, usage, text, callCount: uses.length, tookMs: REQUEST_MS })
    for (const { tool, input, output, seconds = 0.1, isError = false, result = {} } of uses) {
      const [id, ranMs] = [`call-${++calls}`, seconds * 1_000]
      atMs += ranMs
      add({ kind: 'call', loop, id, tool, input, output, result, isError, cwd: ROOT, elapsedMs: ranMs, ranMs })
    }
    contexts.set(loop, context + output + uses.reduce((sum, use) => sum + Math.ceil(use.output.length / 4), 0))
  }

  function perform(beat: Beat, loop: string): void {
    if (!('kind' in beat)) for (const each of beat) perform(each, loop)
    else if (beat.kind === 'agent') perform(beat.beats, beat.loop)
    else if (beat.kind === 'use') request(together(beat), loop)
    else if (beat.kind === 'uses') request(beat, loop)
    else {
      if (beat.kind === 'compacted') contexts.delete(loop)
      add('loop' in beat && beat.loop === MAIN ? { ...beat, loop } : beat)
    }
  }

  perform([{ kind: 'opened', root: ROOT }, ...beats], MAIN)
  return events
}

/** Plays a made-up session through `step`. */
export function play(...beats: Beat[]) {
  let state = INITIAL
  const effects: Effect[] = []
  for (const event of eventsOf(...beats)) {
    const next = step(state, event)
    state = next.state
    effects.push(...next.effects)
  }
  const { cards } = state.habits
  return { state, effects, cards, habits: cards.map((card) => card.habit) }
}
