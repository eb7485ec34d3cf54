import { addAbortSignal } from 'node:stream'
import { text } from 'node:stream/consumers'
import { z } from '../../hooks/libs.ts'

const PATIENCE_MS = 2_000

const HookInput = z.object({
  session_id: z.string(),
  transcript_path: z.optional(z.string()),
  cwd: z.optional(z.string()),
  source: z.optional(z.string()),
})
export type HookInput = z.infer<typeof HookInput>

/** What Claude Code gives a settings hook on stdin. Undefined at a terminal, and for a pipe that is empty or left open. */
export async function hookInput(): Promise<HookInput | undefined> {
  if (process.stdin.isTTY) return undefined
  const json = await text(addAbortSignal(AbortSignal.timeout(PATIENCE_MS), process.stdin)).catch((error: Error) => {
    if (error.name !== 'AbortError') throw error
    return ''
  })
  if (json.trim() === '') return undefined
  try {
    return z.parse(HookInput, JSON.parse(json))
  } catch {
    throw new Error("stdin is not a Claude Code hook's JSON, with a session_id")
  }
}
