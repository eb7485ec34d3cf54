import { MAX_SAVED_ENTRIES, savedWith } from '../carry/carry.ts'
import type { Saved } from '../record/record.ts'
import { mask } from '../secrets.ts'
import { printable } from '../text.ts'

/** What the user gave with `save`, in Claude Code or on the command line. */
export type Save = { task: string; decisions: readonly string[]; status?: string; id?: string; hasMarkdown: boolean }

const MAX_TEXT_CHARS = 4_000
/** Pins are held to what the record carries without a cut. */
const MAX_PIN_CHARS = 400
const MAX_PINNED_CHARS = 4_000

/** The user's text, fit to keep. Throws when it is empty or too long. */
export function wholeText(noun: string, text: string, maxChars = MAX_TEXT_CHARS): string {
  const kept = printable(text).trim()
  if (kept === '') throw new Error(`The ${noun} is empty.`)
  if (kept.length > maxChars)
    throw new Error(`A ${noun} holds at most ${maxChars} characters; this one has ${kept.length}.`)
  return mask(kept)
}

/** Decisions add up, and a status goes with its task. Throws rather than cut or drop anything. */
export function afterSave(saved: Saved, save: Save): Saved {
  const task = wholeText('task', save.task)
  const decisions = save.decisions.map((text) => wholeText('decision', text))
  const count = new Set([...saved.decisions, ...decisions]).size
  if (count > MAX_SAVED_ENTRIES)
    throw new Error(`A record holds at most ${MAX_SAVED_ENTRIES} decisions; this would make ${count}.`)
  const status = save.status === undefined ? undefined : wholeText('status', save.status)
  return savedWith(task === saved.task ? saved : { ...saved, status: undefined }, { task, status, decisions, pins: [] })
}

export function afterPin(saved: Saved, text: string): Saved {
  const pins = [...new Set([...saved.pins, wholeText('pin', text, MAX_PIN_CHARS)])]
  if (pins.length > MAX_SAVED_ENTRIES || pins.join('').length > MAX_PINNED_CHARS)
    throw new Error(
      `A record holds at most ${MAX_SAVED_ENTRIES} pins, of ${MAX_PINNED_CHARS} characters in all. /saver unpin n makes room.`,
    )
  return { ...saved, pins }
}
