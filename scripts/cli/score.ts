import { scoreText } from '../../hooks/view/record-texts.ts'
import { EXIT } from './exit.ts'
import { chosenRecord, idIn, placeHere } from './here.ts'

export const HELP = `Usage: longhaul score [ID]

Grades how good a start a record would give, with a tip for each issue.
ID may be the start of one. With none, it is this worktree's latest record.

Options:
  -h, --help  Show this help`

export async function run(args: string[]): Promise<number> {
  const id = idIn(args)
  console.log(scoreText(await chosenRecord(await placeHere(), id), Date.now()))
  return EXIT.done
}
