import type { EngineInterface } from 'claude-code'
import { handoffOf } from '../core/record/render/context.ts'
import { Recall } from '../transcript/recall.ts'
import { within } from './patience.ts'
import { machineOf, type Session } from './session.ts'

const RECORDS_INDEXED = 10
const PATIENCE_MS = 3_000
/** Hooks share a thread with the indexing, so it rests most of the time, unless Claude is waiting for it. */
const REST_MS = 25

/** The index of one lineage, which is known by its first session. */
let current: { lineage: string; recall: Recall; indexed: Promise<void> } | undefined

let askers = 0

const lineageOf = ({ id, state }: Session) => state.carry.sessions[0]?.id ?? id

/** Indexes whatever has left Claude's context. What came since is still there, and needs no recall. */
export function indexLineage($: EngineInterface, session: Session): Promise<void> {
  const { disk, store } = machineOf(session)
  const lineage = lineageOf(session)
  const recall =
    current?.lineage === lineage ? current.recall : new Recall(disk, () => $.clock.sleep(askers > 0 ? 0 : REST_MS))
  const earlier = session.state.carry.sessions.filter(({ id }) => id !== session.id)
  const own = session.whereabouts?.transcript ?? ''
  const indexed = Promise.allSettled(earlier.slice(-RECORDS_INDEXED).map(({ id }) => store.load(id))).then(
    async (loads) => {
      const records = loads.flatMap((load) => (load.status === 'fulfilled' && load.value ? [load.value] : []))
      const documents = records.map((record) => ({
        id: record.id,
        text: handoffOf(record, { atMs: record.savedAtMs }),
        atMs: record.savedAtMs,
      }))
      const hasOwn = own !== '' && (await $.fs.exists(own))
      await recall.index(
        [...earlier.map(({ transcript }) => transcript), hasOwn ? own : ''].filter((path) => path !== ''),
        documents,
      )
    },
  )
  current = { lineage, recall, indexed }
  return indexed
}

/** The `recall` tool's result. It waits a moment for an index under way, then answers from what there is. */
export async function recallFor($: EngineInterface, session: Session, input: unknown): Promise<string> {
  if (current?.lineage !== lineageOf(session)) session.background.put({ id: session.id, effect: { kind: 'index' } })
  await $.clock.sleep(0)
  askers++
  await within($, PATIENCE_MS, current?.indexed).finally(() => askers--)
  return current?.lineage === lineageOf(session)
    ? current.recall.answer(input)
    : 'Nothing could be indexed; /saver debug says why.'
}
