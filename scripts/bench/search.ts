import { join } from 'node:path'
import { pathOfCopy } from '../../hooks/store/copies.ts'
import { storeDirOf } from '../../hooks/store/home.ts'
import { Store } from '../../hooks/store/store.ts'
import { nodeDisk } from '../cli/disk.ts'
import { startHeadless } from '../harness/headless.ts'
import { checkout, openSandbox } from '../harness/sandbox.ts'
import { madeUpRecord, wordOf } from './records.ts'

const RECORDS = 5_000
const RUNS = 7
const QUERY = [30, 90, 400, 900, 2_500, 12_000].map(wordOf).join(' ')
const RELATED = JSON.stringify({ words: Array.from({ length: 24 }, (_, index) => wordOf(100 + 50 * index)) })

/** Throws unless `work` prints `expected`, so that a failure is never taken for speed. */
async function timed(work: () => Promise<string>, expected: string): Promise<number> {
  const startMs = performance.now()
  const text = await work()
  if (!text.includes(expected)) throw new Error(`Expected "${expected}" in: ${text}`)
  return performance.now() - startMs
}

async function median(measure: () => Promise<number>): Promise<number> {
  const times: number[] = []
  while (times.length < RUNS) times.push(await measure())
  return times.sort((a, b) => a - b)[RUNS >> 1] ?? 0
}

/**
 * Milliseconds to list and search 5,000 made-up records of one project, with the built command and in the real host.
 * Each time is whole: `cliStart` and `hostCommand` are what a command that does nothing takes. The host's searches
 * include two calls to a scripted model that answers at once. `cliSearchCold` builds the whole index.
 */
export async function measureSearch(): Promise<Record<string, number>> {
  const box = await openSandbox({
    script: { auxiliary: ({ newText }) => (newText.includes('"best"') ? '{"best":[2]}' : RELATED) },
  })
  try {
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
        timed(() => box.run(process.execPath, [join(checkout, 'dist/longhaul.js'), ...args]), expected)
    const cliSearch = cli('5. ', 'search', QUERY)
    const times = {
      cliStart: await median(cli('.', '--version')),
      cliSearchCold: await cliSearch(),
      cliSearch: await median(cliSearch),
      cliSearchAfterSave: await median(afterSave(cliSearch)),
      cliList: await median(cli('session-', 'list')),
    }
    const session = startHeadless(box)
    const host = (expected: string, line: string) => () => timed(async () => (await session.send(line)).text, expected)
    const hostSearch = host('by meaning', `/saver search ${QUERY}`)
    await session.send('/saver help')
    return {
      ...times,
      hostCommand: await median(host('/saver', '/saver help')),
      hostSearchFirst: await hostSearch(),
      hostSearch: await median(hostSearch),
      hostSearchAfterSave: await median(afterSave(hostSearch)),
      hostList: await median(host('session-', '/saver list')),
    }
  } finally {
    await box.close()
  }
}
