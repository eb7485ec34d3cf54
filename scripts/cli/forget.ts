import { code } from '../../hooks/core/text.ts'
import { forget } from '../../hooks/store/forget.ts'
import { resolveId } from '../../hooks/store/lookup.ts'
import { EXIT, Misuse } from './exit.ts'
import { idIn, placeHere } from './here.ts'
import { nodePorts } from './machine.ts'

export const HELP = `Usage: longhaul forget ID

Deletes a record. ID may be the start of one. Claude Code's transcripts and the
files in your project stay.

Options:
  -h, --help  Show this help`

export async function run(args: string[]): Promise<number> {
  const given = idIn(args)
  if (given === undefined) throw new Misuse('forget needs an id; `longhaul list` shows them')
  const ports = nodePorts()
  const id = await resolveId(ports, await placeHere(), given)
  await forget(ports, id)
  console.log(`Forgot ${code(id)}.`)
  return EXIT.done
}
