import { setImmediate } from 'node:timers/promises'
import { Recall } from '../../hooks/transcript/recall.ts'
import { transcriptsIn } from '../cli/audit/transcripts.ts'
import { nodeDisk } from '../cli/disk.ts'
import type { Bench } from './bench.ts'
import { eventsIn } from './events.ts'
import { type Figure, inMs } from './figure.ts'
import { inTurns, timed } from './sampling.ts'

const QUERIES = 40
const QUERY_WORDS = 6

/** Recall over the whole folder as one lineage. Each query is the opening of one of its prompts. */
export async function measureRecall({ folder }: Bench): Promise<Figure[]> {
  const queries = (await eventsIn(folder))
    .flatMap((event) => (event.kind === 'prompt' ? [event.text.match(/\p{L}+/gu) ?? []] : []))
    .filter((words) => words.length >= QUERY_WORDS)
    .map((words) => words.slice(0, QUERY_WORDS).join(' '))
    .slice(0, QUERIES)
  const recall = new Recall(nodeDisk, setImmediate)
  const startMs = performance.now()
  await recall.index(await transcriptsIn(folder))
  const indexMs = performance.now() - startMs
  const ask = (query: string) => () => timed(() => recall.answer({ query }), '\n')
  const ms = await inTurns(3, Object.fromEntries(queries.map((query) => [query, ask(query)])))
  return [
    inMs('Recall over the folder, the slowest query', Math.max(...Object.values(ms)), 100),
    inMs('… indexing it first, in the background', indexMs),
  ]
}
