import { MAX_FIX_CHARS } from '../habits/habits.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { State } from '../state.ts'
import { causeOf, excerpt } from '../text.ts'
import { type Draft, draftOf, type Form, pathsOf, type Wording } from './draft.ts'
import { type Content, type Edit, withDraft } from './edits/edit.ts'
import { allowableIn, formsOf, type Offer, offersOf } from './offers.ts'
import type { Wish } from './rules.ts'

/** A rule as it would be written to `path`, which is from the project's root and past any link. */
export type Preview = Wording & {
  label: string
  forms: readonly Form[]
  draft: Draft
  path: string
  /** Why it cannot be written. */
  refusal?: string
  mode: 'reading' | 'rewording'
}

/** A file as it was found, or why it cannot be used. */
export type Found = { path: string; content?: Content; refusal?: string }

/** The rule and the form that a wish is about. What it leaves unsaid is as in the open preview. */
export function wishedIn(state: State, wish: Wish): { offer: Offer; form: Form } | undefined {
  const offered = offersOf(state).find(({ subject }) => subject === wish.subject)
  if (!offered) return undefined
  const shown = state.rules.preview?.subject === wish.subject ? state.rules.preview : undefined
  const offer = { ...offered, text: excerpt(wish.text ?? '', MAX_FIX_CHARS).trim() || (shown ?? offered).text }
  const forms = formsOf(offer, state.ledger)
  return { offer, form: wish.form ?? forms.find((form) => form === shown?.draft.form) ?? forms[0] ?? 'claude-md' }
}

/** What writing `offer` would do to a file. There is an `edit` unless it is refused. */
export function planOf(offer: Offer, form: Form, file: Found, ledger: Ledger): { preview: Preview; edit?: Edit } {
  const { subject, text, label, written } = offer
  const draft = draftOf(form, offer, allowableIn(text, ledger))
  const preview: Preview = {
    subject,
    text,
    label,
    forms: formsOf(offer, ledger),
    draft,
    path: file.path,
    mode: 'reading',
  }
  const isWritten = written.some((rule) => rule.draft.form === form && rule.isInFile)
  const refusal = file.refusal ?? (isWritten ? 'this rule is already written; undo it first' : undefined)
  if (refusal) return { preview: { ...preview, refusal } }
  try {
    const edit = withDraft(file.content, draft)
    return { preview: { ...preview, draft: edit.draft }, edit }
  } catch (error) {
    return { preview: { ...preview, refusal: causeOf(error) } }
  }
}

/** A wish's preview in a project that has none of the files. */
export function previewOnNothing(state: State, wish: Wish): Preview | undefined {
  const wished = wishedIn(state, wish)
  return (
    wished && planOf(wished.offer, wished.form, { path: pathsOf(wished.form, wish.subject)[0] }, state.ledger).preview
  )
}

/** Whether the user, having seen `shown`, has seen all that `preview` would write. */
export const isSeen = (preview: Preview, shown: Preview | undefined) =>
  shown?.refusal === undefined &&
  shown?.subject === preview.subject &&
  shown.path === preview.path &&
  shown.draft.text === preview.draft.text
