import type { Draft } from '../draft.ts'
import { bulletOf, hasBullet, withBullet, withoutBullet } from './markdown.ts'
import { allowedIn, type Wrapper, withAllowed, withoutAllowed, wrappersMissingIn } from './permissions.ts'

/** A file's text; undefined when there is no such file. */
export type Content = string | undefined

/** `draft` is what was really added, and `added` what had to be made around it. */
export type Edit = { content: string; draft: Draft; added: readonly Wrapper[] }

const ALREADY = 'it already has this rule'

/** The text that a draft adds, as it will stand in the file. */
export const additionOf = ({ form, text }: Draft) => (form === 'claude-md' ? bulletOf(text) : text.trimEnd())

function withPermissions(file: string, draft: Draft): Edit {
  const allowed = allowedIn(file)
  const rules = draft.text.split('\n').filter((rule) => !allowed.includes(rule))
  if (rules.length === 0) throw new Error(ALREADY)
  const content = rules.reduce(withAllowed, file)
  return { content, draft: { ...draft, text: rules.join('\n') }, added: wrappersMissingIn(file) }
}

/** A file with `draft` in it. Throws, naming the cause, where that would overwrite, repeat or damage something. */
export function withDraft(file: Content, draft: Draft): Edit {
  const added = file === undefined ? (['file'] as const) : []
  if (draft.form === 'permission') {
    const edit = withPermissions(file ?? '\n', draft)
    return { ...edit, added: [...edit.added, ...added] }
  }
  if (draft.form !== 'claude-md') {
    if (file !== undefined) throw new Error('it exists, and longhaul overwrites nothing')
    return { content: draft.text, draft, added }
  }
  if (hasBullet(file ?? '', draft.text)) throw new Error(ALREADY)
  return { content: withBullet(file ?? '', draft.text), draft, added }
}

function withoutText(file: string, { form, text }: Draft, added: readonly Wrapper[]): string {
  if (form === 'claude-md') return withoutBullet(file, text) ?? file
  if (form === 'permission') return text.split('\n').reduce((rest, rule) => withoutAllowed(rest, rule, added), file)
  if (file.replaceAll('\r\n', '\n') === text) return ''
  throw new Error('it was edited since, so deleting it is left to you')
}

/** The inverse of `withDraft`; `file` itself when the rule is not in it. Throws rather than lose the user's edits. */
export function withoutDraft(file: Content, draft: Draft, added: readonly Wrapper[]): Content {
  if (file === undefined) return undefined
  const rest = withoutText(file, draft, added)
  return rest !== file && rest.trim() === '' && added.includes('file') ? undefined : rest
}

/** Whether a rule that was written is still there. A skill or an agent that the user has edited is. */
export function hasDraft(file: Content, { form, text }: Draft): boolean {
  if (file === undefined) return false
  if (form === 'claude-md') return hasBullet(file, text)
  return form !== 'permission' || text.split('\n').some((rule) => file.includes(JSON.stringify(rule)))
}
