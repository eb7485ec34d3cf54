import { fileURLToPath } from 'node:url'
import type { Sandbox } from '../harness/sandbox.ts'
import { type Bench, BUILT_COMMAND } from './bench.ts'
import { type Figure, ratio } from './figure.ts'
import { inTurns, timed } from './sampling.ts'
import { CALLS_PER_MB, madeUpTranscript } from './transcript.ts'

const PARSE_ONLY = fileURLToPath(new URL('parse-only.mjs', import.meta.url))
const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))'

/** Times `longhaul audit --json`, and keeps the most memory that any of its runs held. */
function auditor(box: Sandbox, path: string) {
  let peakMb = 0
  async function audit() {
    const text = await box.run(process.execPath, ['--import', REPORT_PEAK, BUILT_COMMAND, 'audit', '--json', path])
    peakMb = Math.max(peakMb, Number(text.slice(text.lastIndexOf('}') + 1)) / 1024)
    return text
  }
  return { sample: () => timed(audit, '"totals"'), peakMb: () => peakMb }
}

export async function measureAudit({ folder, sandbox }: Bench): Promise<Figure[]> {
  const box = await sandbox()
  const audit = auditor(box, folder)
  const ms = await inTurns(5, {
    audit: audit.sample,
    parse: () => timed(() => box.run(process.execPath, [PARSE_ONLY, folder]), '"rows"'),
  })
  return [
    ratio('`longhaul audit --json` over the folder, against only parsing it', ms.audit, ms.parse, 1.5),
    { name: '… peak memory', value: audit.peakMb(), unit: 'MB', max: 200 },
  ]
}

export async function measureScale({ sandbox }: Bench): Promise<Figure[]> {
  const box = await sandbox()
  const ofSize = async (mb: number) => auditor(box, (await madeUpTranscript(box, mb * CALLS_PER_MB)).path)
  const [small, large] = [await ofSize(50), await ofSize(500)]
  const ms = await inTurns(3, { small: small.sample, large: large.sample })
  return [
    ratio('Auditing a made-up transcript of 500 MB, against one of 50', ms.large, ms.small, 10),
    ratio('… peak memory', large.peakMb(), small.peakMb(), 1.5, 'MB'),
  ]
}
