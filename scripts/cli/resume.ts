import { handoffOf } from '../../hooks/core/record/render/context.ts'
import { EXIT } from './exit.ts'
import { chosenRecord, idIn, nowIn } from './here.ts'

export const HELP = `Usage: longhaul resume [ID]

Prints a record for pasting, led by what has changed in the checkout since.
ID may be the start of one. With none, it is this worktree's latest record.

Options:
  -h, --help  Show this help`

export async function run(args: string[]): Promise<number> {
  const [id, now] = [idIn(args), await nowIn()]
  console.log(handoffOf(await chosenRecord(now.place, id), now))
  return EXIT.done
}
