import { randomUUID } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { DAY_MS } from '../../hooks/core/amounts.ts'
import type { Sandbox } from '../harness/sandbox.ts'
import { wordOf } from './records.ts'

/** A made-up transcript takes about 10 kB a call, as real ones do. */
export const CALLS_PER_MB = 100
const CALLS_PER_TURN = 20
const CALLS_PER_CONTEXT = 100

const words = (count: number, seed: number) =>
  Array.from({ length: count }, (_, at) => wordOf(((seed + at) * 7_919) % (at % 4 === 0 ? 20_000 : 300))).join(' ')

const listing = (seed: number) => Array.from({ length: 73 }, (_, at) => words(11, seed + 11 * at)).join('\n')

/** The `n`th call of a round of searching, reading, editing and testing. */
function callOf(n: number, cwd: string) {
  const file_path = `${cwd}/src/${wordOf(n >> 2)}.ts`
  if (n % 4 === 0) return { name: 'Bash', input: { command: `grep -rn ${wordOf(n)} src | head -80` } }
  if (n % 4 === 1) return { name: 'Read', input: { file_path } }
  if (n % 4 === 2) return { name: 'Edit', input: { file_path, old_string: words(20, n), new_string: words(30, n) } }
  return { name: 'Bash', input: { command: 'npm test 2>&1 | tail -80' } }
}

function* linesOf(calls: number, sessionId: string, cwd: string): Generator<string> {
  let parentUuid: string | null = null
  let atMs = Date.now() - 30 * DAY_MS
  const line = (type: string, fields: object) => {
    const uuid = randomUUID()
    atMs += 3_000
    const row = { parentUuid, isSidechain: false, type, uuid, timestamp: new Date(atMs), cwd, sessionId, ...fields }
    parentUuid = uuid
    return `${JSON.stringify(row)}\n`
  }
  const user = (content: unknown, more = {}) => line('user', { message: { role: 'user', content }, ...more })
  const assistant = (n: number, ...content: object[]) => {
    const cached = 20_000 + 900 * (n % CALLS_PER_CONTEXT)
    const usage = { input_tokens: 900, cache_read_input_tokens: cached, output_tokens: 80 }
    return line('assistant', {
      message: { id: randomUUID(), role: 'assistant', model: 'claude-opus-4-6', content, usage },
    })
  }
  for (let n = 0; n < calls; n++) {
    const [id, output] = [`toolu_${n}`, listing(n)]
    if (n > 0 && n % CALLS_PER_CONTEXT === 0) {
      const compactMetadata = { trigger: 'auto', preTokens: 110_000 }
      yield line('system', { subtype: 'compact_boundary', parentUuid: null, compactMetadata })
    }
    if (n % CALLS_PER_TURN === 0) yield user(words(40, n))
    yield assistant(n, { type: 'text', text: words(15, n) }, { type: 'tool_use', id, ...callOf(n, cwd) })
    yield user([{ type: 'tool_result', tool_use_id: id, content: output }], { toolUseResult: { stdout: output } })
    if ((n + 1) % CALLS_PER_TURN === 0) yield assistant(n, { type: 'text', text: words(120, n) })
  }
}

/** Writes a made-up session where Claude Code would have recorded it, so that `--resume` takes its id. */
export async function madeUpTranscript(box: Sandbox, calls: number): Promise<{ id: string; path: string }> {
  const id = randomUUID()
  const path = box.transcriptPath(id)
  await mkdir(dirname(path), { recursive: true })
  await pipeline(linesOf(calls, id, box.project), createWriteStream(path))
  return { id, path }
}
