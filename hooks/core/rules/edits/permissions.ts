import { fieldsOf } from '../../fields.ts'
import { causeOf } from '../../text.ts'
import { memberOf, spliced, treeOf, withChild, withoutChild } from './json.ts'
import { bomOf } from './markdown.ts'

/** What can be missing around a rule, from the inside out. Undo removes those that longhaul added, once empty. */
export const WRAPPERS = ['allow', 'permissions', 'object', 'file'] as const

export type Wrapper = (typeof WRAPPERS)[number]

const isBlank = (file: string) => file.trim() === ''

function parsed(file: string): unknown {
  try {
    return JSON.parse(file.slice(bomOf(file).length))
  } catch (error) {
    throw new Error(`it is not valid JSON (${causeOf(error)})`)
  }
}

/** The rules that a settings file allows. Throws when Claude Code could not read them either. */
export function allowedIn(file: string): readonly unknown[] {
  const settings = isBlank(file) ? {} : parsed(file)
  const { permissions = {} } = fieldsOf(settings)
  const { allow = [] } = fieldsOf(permissions)
  if (fieldsOf(settings) !== settings) throw new Error('it is not a JSON object')
  if (fieldsOf(permissions) !== permissions) throw new Error('its `permissions` is not an object')
  if (!Array.isArray(allow)) throw new Error('its `permissions.allow` is not a list')
  return allow
}

function nodesOf(file: string) {
  const root = treeOf(file)
  const permissions = memberOf(root, 'permissions')
  return { root, permissions, allow: memberOf(permissions, 'allow') }
}

/** What allowing a rule would have to add around it. */
export function wrappersMissingIn(file: string): readonly Wrapper[] {
  const { permissions, allow } = nodesOf(file)
  return WRAPPERS.slice(0, [!allow, !permissions, isBlank(file)].filter(Boolean).length)
}

/** `file`, which `allowedIn` accepts, with `rule` at the end of `permissions.allow`. */
export function withAllowed(file: string, rule: string): string {
  const { root, permissions, allow } = nodesOf(file)
  if (allow) return withChild(file, allow, rule)
  if (permissions) return withChild(file, permissions, [rule], 'allow')
  if (!isBlank(file)) return withChild(file, root, { allow: [rule] }, 'permissions')
  const at = bomOf(file).length
  return spliced(file, at, at, JSON.stringify({ permissions: { allow: [rule] } }, undefined, 2))
}

/** The inverse of `withAllowed`; `file` itself when it lacks the rule. */
export function withoutAllowed(file: string, rule: string, added: readonly Wrapper[]): string {
  const at = allowedIn(file).lastIndexOf(rule)
  const { root, permissions, allow } = nodesOf(file)
  const entry = allow?.children[at]
  if (!permissions || !allow || !entry) return file
  if (allow.children.length > 1 || !added.includes('allow')) return withoutChild(file, allow, entry)
  if (permissions.children.length > 1 || !added.includes('permissions')) return withoutChild(file, permissions, allow)
  if (root.children.length > 1 || !added.includes('object')) return withoutChild(file, root, permissions)
  return spliced(file, root.start, root.end)
}
