import { pathOfCopy } from '../../hooks/store/copies.ts'
import { storeDirOf } from '../../hooks/store/home.ts'
import { Store } from '../../hooks/store/store.ts'
import { nodeDisk } from '../cli/disk.ts'
import { startHeadless } from '../harness/headless.ts'
import { type Bench, BUILT_COMMAND } from './bench.ts'
import { type Figure, inMs } from './figure.ts'
import { madeUpRecord, wordOf } from './records.ts'
import { inTurns, timed } from './sampling.ts'

const RECORDS = 5_000
const RUNS = 7
const QUERY = [30, 90, 400, 900, 2_500, 12_000].map(wordOf).join(' ')
const RELATED = JSON.stringify({ words: Array.from({ length: 24 }, (_, index) => wordOf(100 + 50 * index)) })

/**
 * Listing and searching 5,000 made-up records of one project, with the built command and in the real host, less what a
 * command that does nothing takes. The host's searches include two calls to a scripted model that answers at once.
 */
export async function measureSearch({ sandbox }: Bench): Promise<Figure[]> {
  const box = await sandbox({
    script: { auxiliary: ({ newText }) => (newText.includes('"best"') ? '{"best":[2]}' : RELATED) },
  })
  const [storeDir, nowMs] = [storeDirOf(box.env, box.project), Date.now()]
  const place = { project: box.project, worktree: box.project, dir: box.project }
  for (let number = 0; number < RECORDS; number++) {
    const record = madeUpRecord(number, place, nowMs)
    await nodeDisk.write(pathOfCopy(storeDir, record, 1), JSON.stringify(record))
  }
  const store = new Store(nodeDisk, storeDir)
  let saves = 0
  const afterSave = (measure: () => Promise<number>) => () =>
    store.save(madeUpRecord(RECORDS + saves++, place, nowMs)).then(measure)
  const cli =
    (expected: string, ...args: string[]) =>
    () =>
      timed(() => box.run(process.execPath, [BUILT_COMMAND, ...args]), expected)
  await store.save({ ...madeUpRecord(0, place, nowMs), id: 'wanted-record' })
  const cliSearch = cli('5. ', 'search', QUERY)
  const coldMs = await cliSearch()
  const shell = await inTurns(RUNS, {
    idle: cli('.', '--version'),
    list: cli('session-', 'list'),
    prefix: cli('/100', 'score', 'wanted'),
    search: afterSave(cliSearch),
  })
  const session = startHeadless(box)
  const ask = (expected: string, line: string) => () => timed(async () => (await session.send(line)).text, expected)
  const host = await inTurns(RUNS, {
    idle: ask('/saver', '/saver help'),
    list: ask('session-', '/saver list'),
    search: afterSave(ask('by meaning', `/saver search ${QUERY}`)),
  })
  return [
    inMs('`longhaul list` at 5,000 records', shell.list - shell.idle, 100),
    inMs('`longhaul search`, just after a save', shell.search - shell.idle, 300),
    inMs('… the first ever, which builds the index', coldMs - shell.idle),
    inMs('`longhaul score`, given only the start of an id', shell.prefix - shell.idle),
    inMs('`/saver list`', host.list - host.idle, 100),
    inMs('`/saver search`, just after a save', host.search - host.idle, 300),
  ]
}
