import { baseName } from '../../paths.ts'
import { flagValue, hasFlag, isFlag, operandsOf, setOf } from './args.ts'
import { LOOK, type Meaning, STATUS, UNKNOWN, WAIT } from './step.ts'

type Args = readonly string[]

const COUNTS = setOf('-n -c --lines --bytes')
const FOLLOW = setOf('-f -F --follow')
const SED_SCRIPTS = setOf('-e -f --expression')
const IN_PLACE = /^(?:-[a-zA-Z0-9]{0,4}i|--in-place)/
const FIND_ACTIONS = setOf('-exec -execdir -ok')
const FIND_LOOKS = setOf('grep rg cat head tail wc ls stat file echo basename dirname du jq')
const UNIT_MS: Readonly<Record<string, number>> = { m: 60_000, h: 3_600_000, d: 86_400_000 }

const wrote = (writes: Args): Meaning => (writes.length > 0 ? { role: 'other', writes } : UNKNOWN)

function read(operands: Args, isWhole: boolean): Meaning {
  const paths = operands.filter((path) => path !== '-')
  return paths.length > 0 ? { role: 'read', paths, isWhole, writes: [] } : LOOK
}

export const cat = (args: Args) => read(operandsOf(args), true)
export const head = (args: Args) => read(operandsOf(args, COUNTS), false)
export const tail = (args: Args) => (hasFlag(args, FOLLOW) ? WAIT : head(args))
export const tee = (args: Args): Meaning => ({ role: 'other', writes: operandsOf(args) })
export const changesOperands = (args: Args) => wrote(operandsOf(args))
export const chmod = (args: Args) => wrote(operandsOf(args).slice(1))
export const copy = (args: Args) => (args.includes('-t') ? UNKNOWN : wrote(operandsOf(args).slice(-1)))
export const awk = (args: Args) => (args.some((arg) => /^inplace$|system\(|> ?"/.test(arg)) ? UNKNOWN : LOOK)
export const query = (args: Args) => (args.includes('-i') || args.includes('--inplace') ? UNKNOWN : LOOK)
export const logs = (args: Args) => (hasFlag(args, FOLLOW) ? WAIT : STATUS)

export function sort(args: Args): Meaning {
  const output = flagValue(args, '-o', '--output')
  return output ? wrote([output]) : LOOK
}

export function sed(args: Args): Meaning {
  const operands = operandsOf(args, SED_SCRIPTS).filter(Boolean)
  const files = hasFlag(args, SED_SCRIPTS) ? operands : operands.slice(1)
  if (args.some((arg) => IN_PLACE.test(arg))) return wrote(files)
  return args.some((arg) => isFlag(arg) && /^-[Eer]?n/.test(arg)) ? read(files, false) : LOOK
}

export function find(args: Args): Meaning {
  const acts = (arg: string, at: number) => FIND_ACTIONS.has(arg) && !FIND_LOOKS.has(baseName(args[at + 1] ?? ''))
  return args.includes('-delete') || args.some(acts) ? UNKNOWN : LOOK
}

export function sleep(args: Args): Meaning {
  const msOf = (arg: string) => (Number.parseFloat(arg) || 0) * (UNIT_MS[arg.slice(-1)] ?? 1000)
  const ms = args.reduce((sum, arg) => sum + msOf(arg), 0)
  return Number.isFinite(ms) ? { role: 'sleep', ms: Math.max(0, Math.round(ms)), writes: [] } : WAIT
}
