import { join } from 'node:path'
import { checkout, type Sandbox, type SandboxOptions } from '../harness/sandbox.ts'

/** What a measurement is given: a folder of transcripts, and sandboxes that are closed after it. */
export type Bench = { folder: string; sandbox(options?: SandboxOptions): Promise<Sandbox> }

export const BUILT_COMMAND = join(checkout, 'dist/longhaul.js')
