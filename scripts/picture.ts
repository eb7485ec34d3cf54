// `npm run --prefix scripts picture`: plays the demo in the real Claude Code and saves its screen as docs/pane.svg.
import { writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { openDemo, PROMPT } from './demo/script.ts'
import { checkout } from './harness/sandbox.ts'
import { openTerminal } from './harness/terminal.ts'
import { svgOf } from './picture/svg.ts'

const SIZE = { columns: 160, rows: 38 }
const TITLE = "longhaul's pane beside a Claude Code session with a scripted model"
const PATIENCE_MS = 90_000

const sandbox = await openDemo()
try {
  const terminal = await openTerminal(sandbox, { ...SIZE, layout: 'fullscreen', args: [PROMPT] })
  await terminal.waitFor('7: Fix', PATIENCE_MS)
  await terminal.press('7')
  await terminal.waitFor('Since your fix', PATIENCE_MS)
  await terminal.submit('/saver')
  await terminal.waitFor('Where it went')
  const screen = await terminal.ansi()
  if (screen.includes(basename(sandbox.root))) throw new Error(`The scratch folder is on the screen:\n${screen}`)
  await writeFile(join(checkout, 'docs/pane.svg'), svgOf(screen, SIZE.columns, TITLE))
} finally {
  await sandbox.close()
}
