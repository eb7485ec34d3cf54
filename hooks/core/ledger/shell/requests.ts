import { flagValue, hasFlag, operandsOf, setOf } from './args.ts'
import { HARMLESS, LOOK, type Meaning, PUBLISH, STATUS } from './step.ts'

const BODIES = setOf('-d --data --data-raw --data-binary --data-urlencode --json -F --form -T --upload-file')
const FIELDS = setOf('-f -F --field --raw-field --input')
const VALUED = setOf(`${[...BODIES].join(' ')} -H --header -o --output -w -X --request -u -A -e -m --max-time`)
const LOCAL = /^(?:\w+:\/\/)?(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|[\w-]+\.localhost)(?:[:/]|$)/
const PROGRESS = /\/(?:actions\/(?:runs|jobs)|check-runs|check-suites|status|pipelines|deployments)\b/

const mutates = (method: string | undefined, hasBody: boolean) => (method ? !/^(?:GET|HEAD)$/i.test(method) : hasBody)

export function curl(args: readonly string[]): Meaning {
  const isLocal = operandsOf(args, VALUED).some((arg) => LOCAL.test(arg))
  const hasBody = hasFlag(args, BODIES) && !args.includes('-G')
  const asking = isLocal ? STATUS : LOOK
  const acting = isLocal ? HARMLESS : PUBLISH
  const meaning = mutates(flagValue(args, '-X', '--request'), hasBody) ? acting : asking
  if (args.some((arg) => /^-[a-zA-Z]{0,6}O[a-zA-Z]{0,6}$/.test(arg))) return { ...meaning, writes: 'unknown' }
  const output = args.find((_, at) => /^(?:-[a-zA-Z]{0,6}o|--output)$/.test(args[at - 1] ?? ''))
  return output && output !== '-' ? { ...meaning, writes: [output] } : meaning
}

/** `gh api` and `glab api`, which post as soon as they are given a field. */
export function forgeApi(args: readonly string[]): Meaning {
  if (args.includes('graphql')) return args.some((arg) => /^query=\s*mutation\b/.test(arg)) ? PUBLISH : LOOK
  if (mutates(flagValue(args, '-X', '--method'), hasFlag(args, FIELDS))) return PUBLISH
  return args.some((arg) => PROGRESS.test(arg)) ? STATUS : LOOK
}
