// `npm run bench -- [FOLDER] [--only NAME]`: prints the table in docs/figures.md, and exits with 1 if it cannot.
import { dirname, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { openSandbox, type Sandbox } from '../harness/sandbox.ts'
import { measureAdoption } from './adoption.ts'
import { measureAudit, measureScale } from './audit.ts'
import type { Bench } from './bench.ts'
import { measureCommands, measureDrawing } from './commands.ts'
import { type Figure, rowOf, TABLE_HEAD } from './figure.ts'
import { measureHandover } from './handover.ts'
import { measureRecall } from './recall.ts'
import { measureRecord } from './record.ts'
import { measureSearch } from './search.ts'
import { measureStartup } from './startup.ts'
import { measureStep } from './step.ts'
import { measureToolStep } from './tool-step.ts'
import { CALLS_PER_MB, madeUpTranscript } from './transcript.ts'

const MEASUREMENTS: Record<string, (bench: Bench) => Promise<Figure[]>> = {
  'tool-step': measureToolStep,
  startup: measureStartup,
  commands: measureCommands,
  drawing: measureDrawing,
  handover: measureHandover,
  adoption: measureAdoption,
  audit: measureAudit,
  scale: measureScale,
  search: measureSearch,
  step: measureStep,
  record: measureRecord,
  recall: measureRecall,
}

/** Runs `work`, and then closes every sandbox that it opened. */
async function withSandboxes(work: (sandbox: Bench['sandbox']) => Promise<void>): Promise<void> {
  const boxes: Sandbox[] = []
  try {
    await work(async (options) => {
      const box = await openSandbox(options)
      boxes.push(box)
      return box
    })
  } finally {
    await Promise.all(boxes.map((box) => box.close()))
  }
}

await withSandboxes(async (outer) => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } })
  const chosen = Object.entries(MEASUREMENTS).filter(([name]) => name === (values.only ?? name))
  if (chosen.length === 0) throw new Error(`--only takes one of ${Object.keys(MEASUREMENTS).join(', ')}.`)
  // npm runs this in scripts/, and says where it was called from.
  const folder = positionals[0]
    ? resolve(process.env.INIT_CWD ?? '', positionals[0])
    : dirname((await madeUpTranscript(await outer(), 50 * CALLS_PER_MB)).path)
  console.log(TABLE_HEAD)
  for (const [, measure] of chosen)
    await withSandboxes(async (sandbox) => console.log((await measure({ folder, sandbox })).map(rowOf).join('\n')))
}).catch((error) => {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
})
