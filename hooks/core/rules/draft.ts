import { mask } from '../secrets.ts'
import { phrase } from '../text.ts'

export const FORMS = ['claude-md', 'skill', 'agent', 'permission'] as const

export type Form = (typeof FORMS)[number]

export const FORM_NAMES: Readonly<Record<Form, string>> = {
  'claude-md': 'a CLAUDE.md rule',
  skill: 'a skill',
  agent: 'an agent brief',
  permission: 'a permission rule',
}

/** A rule in one form. `text` is a list item's words, a whole file, or permission rules, one a line. */
export type Draft = { form: Form; text: string }

/** `subject` is a card's habit or a stumble's command. */
export type Wording = { subject: string; text: string }

const MAX_NAME_CHARS = 60
const MAX_DESCRIPTION_CHARS = 300

const nameOf = (subject: string) =>
  ['longhaul', ...(subject.toLowerCase().match(/[a-z\d]+/g) ?? [])].join('-').slice(0, MAX_NAME_CHARS).replace(/-$/, '')

/** Where a form goes, from the project's root: the first of these that exists, else the first. */
export function pathsOf(form: Form, subject: string): readonly [string, ...string[]] {
  // Claude Code reads AGENTS.md only where there is no CLAUDE.md, so making one would hide it.
  if (form === 'claude-md') return ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md']
  if (form === 'skill') return [`.claude/skills/${nameOf(subject)}/SKILL.md`]
  return [form === 'agent' ? `.claude/agents/${nameOf(subject)}.md` : '.claude/settings.local.json']
}

/** `commands` are what a permission rule would allow. */
export function draftOf(form: Form, { subject, text }: Wording, commands: readonly string[]): Draft {
  const file = (use: string, body: string) => {
    const description = JSON.stringify(`${use}: ${phrase(text, MAX_DESCRIPTION_CHARS)}`)
    return { form, text: mask(`---\nname: ${nameOf(subject)}\ndescription: ${description}\n---\n\n${body}\n`) }
  }
  if (form === 'skill') return file('Use before work that this rule bears on', text)
  if (form === 'agent')
    return file(
      'Use for delegated work that this rule bears on',
      `Do the task that you are given, report briefly, and keep to this rule:\n\n${text}`,
    )
  return { form, text: form === 'permission' ? commands.map((command) => `Bash(${command})`).join('\n') : text }
}
