import { setTimeout as sleep } from 'node:timers/promises'
import { type Answer, bash, type Responder } from '../harness/reply.ts'
import { openTerminal } from '../harness/terminal.ts'
import type { Bench } from './bench.ts'
import { type Figure, inMs } from './figure.ts'
import { median } from './sampling.ts'

const NOTES_MS = 15_000
const COUNTDOWN_SECONDS = 1
const RUNS = 3
/** Runs overlap while their models think, and are this far apart so that their handovers do not. */
const STAGGER_MS = 3_000
const NEXT = 'Convert the invoice totals.'

const at = (contextTokens: number, answer: Answer) => ({ ...answer, usage: { contextTokens } })

/** Starts a turn in the terminal. `noted` resolves to the time at which the slow model gives its notes. */
async function begin({ sandbox }: Bench, scriptOf: (noted: Promise<number>) => (Answer | Responder)[]) {
  let note = (_atMs: number) => {}
  const noted = new Promise<number>((resolve) => {
    note = resolve
  })
  const auxiliary = async () => {
    await sleep(NOTES_MS)
    note(performance.now())
    return `<focus>Moving the tax code to cents.</focus>\n<next>${NEXT}</next>`
  }
  const options = { judges: false, countdown_seconds: COUNTDOWN_SECONDS }
  const box = await sandbox({ script: { main: scriptOf(noted), auxiliary }, options })
  const terminal = await openTerminal(box, { columns: 120 })
  await terminal.submit('Move the tax code to cents.')
  await box.model.waitFor('auxiliary')
  return { box, terminal, notedAtMs: await noted }
}

/** From the notes' arrival to the fresh session on the screen, less the countdown. */
async function freshSession(bench: Bench): Promise<number> {
  const { terminal, notedAtMs } = await begin(bench, () => [bash('ls'), at(210_000, { text: 'Shall I go on?' })])
  await terminal.waitFor('Fresh session')
  return performance.now() - notedAtMs - 1_000 * COUNTDOWN_SECONDS
}

/** From the reply that fills the context to the next request, which holds the record. */
async function compaction(bench: Bench): Promise<number> {
  let [filledAtMs, askedAtMs] = [0, 0]
  const { box } = await begin(bench, (noted) => [
    ...Array.from({ length: 9 }, (_, n) => bash(`echo ${n}`)),
    at(360_000, bash('ls')),
    async () => {
      await noted.then(() => sleep(1_000))
      filledAtMs = performance.now()
      return at(370_000, bash('pwd'))
    },
    () => {
      askedAtMs = performance.now()
      return 'Done.'
    },
  ])
  await box.model.waitFor((request) => request.class === 'main' && request.text.includes(NEXT))
  return askedAtMs - filledAtMs
}

export async function measureHandover(bench: Bench): Promise<Figure[]> {
  const medianOf = async (run: typeof compaction) =>
    median(await Promise.all(Array.from({ length: RUNS }, (_, n) => sleep(n * STAGGER_MS).then(() => run(bench)))))
  return [
    inMs("A handover, from the countdown's end to the fresh session", await medianOf(freshSession), 500),
    inMs('An automatic compaction mid-turn, from one request to the next', await medianOf(compaction), 500),
  ]
}
