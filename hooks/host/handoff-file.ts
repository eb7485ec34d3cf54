import type { EngineInterface } from 'claude-code'
import { writesOf } from '../core/ledger/call.ts'
import { resolvePath } from '../core/paths.ts'
import { MAX_FREE_CHARS, type Notes } from '../core/record/notes.ts'
import { excerpt } from '../core/text.ts'
import { machineOf, type Session } from './session.ts'

const TEXT_FILE = /\.(?:md|markdown|txt)$/i
const HANDOFF = /hand-?(?:off|over)/i

/**
 * What the user's own handoff command wrote, as notes: the last text file that its turn wrote, else one that its answer
 * names, else a handoff in the temp directory. Only a file changed since the command began counts.
 */
export async function readHandoffFile(
  $: EngineInterface,
  session: Session,
  sinceMs: number,
): Promise<Notes | undefined> {
  const { disk } = machineOf(session)
  const { ledger, carry } = session.state
  const written = ledger.calls.filter((call) => call.atMs >= sinceMs).flatMap(writesOf)
  const named = (carry.facts.said?.text ?? '')
    .split(/[\s`'"()<>]+/)
    .map((word) => resolvePath(ledger.root, word.replace(/[.,:]$/, '')))
  const tempDir = resolvePath('', (await $.env.get('TMPDIR')) ?? (await $.env.get('TEMP')) ?? '/tmp')
  const inTemp = (await disk.list(tempDir))
    .filter(({ name }) => HANDOFF.test(name))
    .map(({ name }) => `${tempDir}/${name}`)
  const own = [...written.reverse(), ...named].filter((path) => TEXT_FILE.test(path))
  // Another session's handoff may lie in the temp directory too: only one that this turn's calls mention is taken.
  const mentioned = inTemp.filter((path) =>
    ledger.calls.some((call) => call.atMs >= sinceMs && call.output.includes(path)),
  )
  for (const path of [...own.filter((each) => HANDOFF.test(each)), ...mentioned, ...own]) {
    const isNew = (await $.fs.exists(path)) && (await $.fs.stat(path)).mtimeMs >= sinceMs - 1_000
    const text = isNew ? excerpt((await disk.read(path)) ?? '', MAX_FREE_CHARS).trim() : ''
    if (text !== '') return { seq: carry.facts.seq, atMs: Date.now(), other: text }
  }
  return undefined
}
