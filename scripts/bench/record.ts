import { recordOf } from '../../hooks/core/carry/snapshot.ts'
import { EMPTY_LEDGER, reduceLedger } from '../../hooks/core/ledger/ledger.ts'
import { NO_FACTS } from '../../hooks/core/record/facts.ts'
import { reduceFacts } from '../../hooks/core/record/reduce.ts'
import { handoffOf } from '../../hooks/core/record/render/context.ts'
import { INITIAL } from '../../hooks/core/state.ts'
import type { Bench } from './bench.ts'
import { eventsIn } from './events.ts'
import { type Figure, inMs } from './figure.ts'
import { inTurns, timed } from './sampling.ts'

const STAMP = { id: 'bench', transcript: '', place: { project: '/', worktree: '/', dir: '/' }, atMs: 0 }

/** Gathering a record's facts from a ledger that is there anyway, and rendering it. A session spreads the first out. */
export async function measureRecord({ folder }: Bench): Promise<Figure[]> {
  let ledger = EMPTY_LEDGER
  const steps = (await eventsIn(folder)).map((event) => {
    const before = ledger
    ledger = reduceLedger(before, event)
    return { event, before, after: ledger }
  })
  const gather = () =>
    steps.reduce((facts, { event, before, after }) => reduceFacts(facts, event, before, after), NO_FACTS)
  const render = (facts: typeof NO_FACTS) =>
    handoffOf(recordOf({ ...INITIAL, ledger, carry: { ...INITIAL.carry, facts } }, STAMP), STAMP)
  const gathered = gather()
  const ms = await inTurns(21, {
    whole: () => timed(() => render(gather()), 'longhaul-record'),
    rendering: () => timed(() => render(gathered), 'longhaul-record'),
  })
  return [
    inMs('Building the record of 2,000 calls from nothing', ms.whole, 20),
    inMs('… the part left for the moment of a handover', ms.rendering),
  ]
}
