#!/usr/bin/env node
import { code } from '../../hooks/core/text.ts'
import manifest from '../../package.json' with { type: 'json' }
import { complain, EXIT, isMisuse, Misuse } from './exit.ts'

/** `run` takes the arguments after the subcommand's name and gives the exit code. */
type Subcommand = { about: string; load(): Promise<{ HELP: string; run(args: string[]): Promise<number> }> }

const SUBCOMMANDS: Record<string, Subcommand> = {
  audit: { about: 'Find wasteful habits in recorded sessions', load: () => import('./audit.ts') },
  handoff: { about: 'Print the record of a recorded session', load: () => import('./handoff.ts') },
  save: { about: 'Save a named record of the work in hand', load: () => import('./save.ts') },
  resume: { about: 'Print a saved record for pasting', load: () => import('./resume.ts') },
  inject: { about: 'Print context for a SessionStart settings hook', load: () => import('./inject.ts') },
  score: { about: "Grade a record's health", load: () => import('./score.ts') },
  list: { about: 'List the saved records', load: () => import('./list.ts') },
  forget: { about: 'Delete a record', load: () => import('./forget.ts') },
  search: { about: 'Search the saved records', load: () => import('./search.ts') },
  sync: { about: 'Exchange records with your other machines', load: () => import('./sync.ts') },
  import: { about: "Bring in novyx-hygiene's saved sessions", load: () => import('./import.ts') },
  config: { about: 'Show or set the sync remote', load: () => import('./config.ts') },
  install: { about: 'Add the plugin to Claude Code', load: () => import('./install.ts') },
  uninstall: { about: 'Remove the plugin from Claude Code', load: () => import('./uninstall.ts') },
}

const HELP = `Usage: longhaul COMMAND [OPTION...]

${manifest.description}.

Commands:
${Object.entries(SUBCOMMANDS)
  .map(([name, { about }]) => `  ${name.padEnd(15)}${about}`)
  .join('\n')}

Options:
  -h, --help     Show this help, or a command's
  -v, --version  Show the version

Exit codes: ${EXIT.done} done, ${EXIT.failed} something failed, ${EXIT.misused} wrong usage.`

function print(text: string): number {
  console.log(text)
  return EXIT.done
}

async function main(args: string[]): Promise<number> {
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args
  const has = (...flags: string[]) => flags.some((flag) => options.includes(flag))
  const [name = '', ...rest] = args
  const subcommand = Object.hasOwn(SUBCOMMANDS, name) ? await SUBCOMMANDS[name]?.load() : undefined
  if (has('-v', '--version')) return print(manifest.version)
  if (has('-h', '--help') || name === 'help') return print(subcommand?.HELP ?? HELP)
  if (subcommand) return subcommand.run(rest)
  if (args.length > 0) throw new Misuse(`${code(name)} is no command`)
  console.error(HELP)
  return EXIT.misused
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') complain(error)
  process.exit(error.code === 'EPIPE' ? undefined : EXIT.failed)
})

process.exitCode = await main(process.argv.slice(2)).catch((error) => {
  complain(error)
  if (!isMisuse(error)) return EXIT.failed
  console.error('Try `longhaul --help`.')
  return EXIT.misused
})
