import type { EngineInterface } from 'claude-code'
import { fieldsOf } from '../core/fields.ts'

const PLUGINS = ['contextsaver', 'sweet-spot', 'session-summarizer']

/** Says once, for each tool that longhaul replaces, that it is still installed. */
export async function noticeReplacedTools($: EngineInterface): Promise<void> {
  const { enabledPlugins, hooks } = await $.settings.read()
  const ways = Object.entries(fieldsOf(enabledPlugins))
    .filter(([id, isOn]) => isOn && PLUGINS.includes(id.split('@')[0] ?? ''))
    .map(([id]) => ({ tool: id, way: `/plugin uninstall ${id}` }))
  if (/\bhygiene (?:save|inject)\b/.test(JSON.stringify(hooks ?? '')))
    ways.push({ tool: 'novyx-hygiene', way: 'hygiene uninstall' })
  for (const { tool, way } of ways) {
    const { isSet } = await $.store.set(`noticed ${tool}`, true, { ifVersion: 0 })
    if (isSet) $.ui.log(`${tool} is still installed, and longhaul does the same job. To remove it: ${way}`)
  }
}
