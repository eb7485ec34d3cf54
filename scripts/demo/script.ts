import { join } from 'node:path'
import { type Answer, bash, call, type Responder } from '../harness/reply.ts'
import { openSandbox } from '../harness/sandbox.ts'
import { FILES, MODULES, ROUNDING } from './project.ts'

export const PROMPT = 'Round every amount in src/ to whole cents.'

const THINKING_MS = 1_200
const MODULES_AFTER_FIX = 3
const INTRO =
  '**This is a demo: the model is scripted**, and wastes time on purpose. Claude Code and longhaul are real. Watch the line above the prompt.'
const HINT = 'longhaul has noticed. Press **7** to fix the habit, or **0** for the pane.'
const PAUSE = '`/saver` shows or hides what the fix saved. Type anything to go on, or `/exit` to leave.'
const END = 'Every amount is rounded, and the script ends here. `/saver` shows or hides the pane; `/exit` leaves.'

type Habit = 'rerun' | 'reread'

/** Whether the latest that longhaul told the model about `habit` is a fix. A fix is about reading if it says so. */
function isFixed(habit: Habit, conversation: string): boolean {
  const notes = [
    ...conversation.matchAll(/(withdrew this standing instruction|Follow them for the rest of this work):\n(.*)/g),
  ]
  const latest = notes.findLast(([, , fix = '']) => /\b(?:re-?)?read/i.test(fix) === (habit === 'reread'))
  return latest?.[1]?.startsWith('Follow') ?? false
}

/** The model's replies in order. It keeps each habit for as long as `isKept` says. */
function* replies(project: string, isKept: (habit: Habit) => boolean): Generator<Answer, void> {
  let reformed = 0
  for (const [index, name] of MODULES.entries()) {
    const file_path = join(project, `src/${name}.js`)
    const read = call('Read', { file_path })
    yield { ...read, text: index === 0 ? INTRO : index === 1 && isKept('rerun') ? HINT : `Next is ${name}.js.` }
    for (const text of index === 2 ? ['Let me read that again.', 'And once more, for the rates.'] : [])
      if (isKept('reread')) yield { ...read, text }
    yield call('Edit', { file_path, old_string: ROUNDING.from, new_string: ROUNDING.to })
    yield bash('npm test')
    for (const text of ['It passes. Let me make sure.', 'One more run, to be safe.'])
      if (isKept('rerun')) yield { ...bash('npm test'), text }
    if (!isKept('rerun') && ++reformed === MODULES_AFTER_FIX)
      yield { text: `Since your fix I run the suite once for each change. ${PAUSE}` }
  }
}

/** A sandbox whose model works wastefully on a small project, and mends its ways when a fix reaches it. */
export async function openDemo() {
  let conversation = ''
  const main: Responder = (request) => {
    conversation = request.text
    return { ...(script.next().value ?? { text: END }), delayMs: THINKING_MS }
  }
  const sandbox = await openSandbox({ files: FILES, script: { main }, settings: { spinnerTipsEnabled: false } })
  const script = replies(sandbox.project, (habit) => !isFixed(habit, conversation))
  return sandbox
}
