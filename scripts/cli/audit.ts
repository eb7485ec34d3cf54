import { parseArgs } from 'node:util'
import { counted } from '../../hooks/core/amounts.ts'
import { lessonOf } from '../../hooks/core/rules/taught.ts'
import { projectsOf, type Visit } from './audit/projects.ts'
import { NoSession, replay } from './audit/replay.ts'
import { simulationOf } from './audit/simulation.ts'
import { projectSummaryOf, type Summary, summaryOf } from './audit/summary.ts'
import { isFolder, transcriptFolderOf, transcriptsIn } from './audit/transcripts.ts'
import { complain, EXIT } from './exit.ts'
import { startProgress } from './progress.ts'

export const HELP = `Usage: longhaul audit [TRANSCRIPT...] [--json] [--window N] [--in-turn]

Finds wasteful habits in recorded Claude Code sessions, with no model call,
and for each project what recurs and the rules worth writing.

A TRANSCRIPT is a .jsonl or .jsonl.gz file, or a folder of them. With none, it
reads the sessions that were started in this directory, from CLAUDE_CONFIG_DIR
or ~/.claude. Dollar figures are estimates at list prices.

Options:
  --json      Print { sessions: [{ path, totals, findings, handovers }], projects }
  --window N  Simulate handovers on a window of N tokens (200000, 200k, 1M).
              Default: 200k, or 1M for a session whose context went past 200k
  --in-turn   Simulate them with the in_turn setting on
  -h, --help  Show this help

Exits with 1 if a file could not be audited; the others still are.`

const OPTIONS = { json: { type: 'boolean' }, window: { type: 'string' }, 'in-turn': { type: 'boolean' } } as const

/** A file that the user `named` must hold a session. One `found` in a folder may be a stub that Claude Code left. */
type Source = { path: string; origin: 'named' | 'found' }

async function sourcesAt(path: string): Promise<Source[]> {
  if (!(await isFolder(path))) return [{ path, origin: 'named' }]
  const paths = await transcriptsIn(path)
  if (paths.length === 0) throw new Error('no transcript (*.jsonl) in this folder')
  return paths.map((each) => ({ path: each, origin: 'found' }))
}

async function projectFolder(): Promise<string> {
  const folder = transcriptFolderOf(process.cwd())
  if ((await transcriptsIn(folder)).length > 0) return folder
  throw new Error(`no session was recorded in this directory (looked in ${folder})`)
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS })
  const simulation = simulationOf(values.window, values['in-turn'] ?? false)
  const progress = startProgress()
  let exitCode: number = EXIT.done
  const fail = (error: unknown, path: string) => {
    progress.clear()
    complain(error, path)
    exitCode = EXIT.failed
    return []
  }

  const sources: Source[] = []
  for (const path of positionals.length > 0 ? positionals : [await projectFolder()])
    sources.push(...(await sourcesAt(path).catch((error) => fail(error, path))))

  const report = values.json ? undefined : await import('./audit/report.tsx')
  const sessions: Summary[] = []
  const visits: Visit[] = []
  for (const [index, { path, origin }] of sources.entries()) {
    try {
      const session = await replay(path, simulation, (requests) =>
        progress.show(`Reading session ${index + 1} of ${sources.length}: ${counted(requests, 'request')}`),
      )
      sessions.push(summaryOf(session))
      const { root, instructions } = session.state.ledger
      visits.push({ root, instructions, lesson: lessonOf(session.state) })
      if (!report) continue
      progress.clear()
      console.log(report.sessionText(session))
    } catch (error) {
      if (origin === 'named' || !(error instanceof NoSession)) fail(error, path)
    }
  }
  progress.clear()
  const projects = await projectsOf(visits)
  if (!report) console.log(JSON.stringify({ sessions, projects: projects.map(projectSummaryOf) }, null, 2))
  else if (sessions.length > 0) console.log(report.closingText(sessions, projects))
  else if (exitCode === EXIT.done) console.log('No session here holds a conversation yet.')
  return exitCode
}
