import { parseArgs } from 'node:util'
import type { Now, Place, SessionRecord } from '../../hooks/core/record/record.ts'
import { gitOf } from '../../hooks/store/checkout.ts'
import { findRecord } from '../../hooks/store/lookup.ts'
import { placeOf } from '../../hooks/store/place.ts'
import { complain, Misuse } from './exit.ts'
import { nodeGit, nodePorts } from './machine.ts'

export const placeHere = () => placeOf(nodeGit, process.cwd())

/** The checkout that `dir` is in, as it is now. */
export async function nowIn(dir = process.cwd()): Promise<Now & { place: Place }> {
  const [place, git] = await Promise.all([placeOf(nodeGit, dir), gitOf(nodeGit, dir)])
  return { atMs: Date.now(), place, git }
}

/** The one id among a command's arguments, if there is one. */
export function idIn(args: string[]): string | undefined {
  const { positionals } = parseArgs({ args, allowPositionals: true })
  if (positionals.length > 1) throw new Misuse('give one id')
  return positionals[0]
}

/** The record that `id` names, or the worktree's latest. Files that had to be passed over are named on stderr. */
export async function chosenRecord(place: Place, id: string | undefined): Promise<SessionRecord> {
  const { record, problems } = await findRecord(nodePorts(), place, id)
  for (const problem of problems) complain(problem)
  return record
}
