import { onTestFinished } from 'vitest'
import { openSandbox, type SandboxOptions } from '../../scripts/harness/sandbox.ts'

/** A sandbox that closes, with its sessions, when the running test ends. */
export async function sandbox(options?: SandboxOptions) {
  const box = await openSandbox(options)
  onTestFinished(box.close)
  return box
}
