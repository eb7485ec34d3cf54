import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { INITIAL } from '../../hooks/core/state.ts'
import { step } from '../../hooks/core/step.ts'
import { readTranscript } from '../../hooks/transcript/read.ts'
import { nodeDisk } from '../../scripts/cli/disk.ts'
import { writeFiles } from '../../scripts/harness/sandbox.ts'

const at = (second) => new Date(Date.UTC(2026, 0, 1) + second * 1000).toISOString()

export const row = (second, fields) => ({ sessionId: 's1', cwd: '/app', timestamp: at(second), ...fields })
export const user = (second, content, more = {}) => row(second, { type: 'user', message: { content }, ...more })
export const assistant = (second, id, block, more = {}) => {
  const usage = { input_tokens: 10, cache_read_input_tokens: 50_000, output_tokens: 100 }
  return row(second, { type: 'assistant', message: { id, model: 'claude-opus-4-6', usage, content: [block] }, ...more })
}
export const use = (id, name, input) => ({ type: 'tool_use', id, name, input })
export const result = (second, id, content, more = {}) =>
  user(second, [{ type: 'tool_result', tool_use_id: id, content }], more)
export const jsonl = (rows) => rows.map((each) => JSON.stringify(each)).join('\n')

/** Writes `files` to a scratch folder and replays its s1.jsonl. */
export async function replay(files) {
  const dir = await mkdtemp(join(tmpdir(), 'longhaul-'))
  onTestFinished(() => rm(dir, { recursive: true }))
  await writeFiles(dir, Array.isArray(files) ? { 's1.jsonl': jsonl(files) } : files)
  const events = []
  const reading = await readTranscript(nodeDisk, join(dir, 's1.jsonl'), (event) => events.push(event))
  const { ledger } = events.reduce((state, event) => step(state, event).state, INITIAL)
  return { ...reading, events, ledger }
}
