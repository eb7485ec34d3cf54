// `npm run demo`: a wasteful session in the real Claude Code, with a scripted model and no account.
import { runInteractive } from '../harness/interactive.ts'
import { openDemo, PROMPT } from './script.ts'

/** From this width the fullscreen layout docks a pane. Below it, the main screen gives a pane more rows. */
const DOCK_COLUMNS = 110

if (!process.stdin.isTTY || !process.stdout.isTTY) {
  console.error('The demo is interactive: run it in a terminal, with no pipe.')
  process.exit(1)
}

console.log('Starting Claude Code in a scratch folder, with a scripted model. /exit leaves.')
const layout = process.stdout.columns >= DOCK_COLUMNS ? 'fullscreen' : 'main-screen'
const sandbox = await openDemo()
// These signals reach Claude Code too. Outliving it lets the scratch folder be removed.
for (const signal of ['SIGINT', 'SIGHUP']) process.on(signal, () => {})
process.exitCode = await runInteractive(sandbox, { layout, args: [PROMPT] }).finally(sandbox.close)
console.log('The scratch folder is removed, and that session with it.')
