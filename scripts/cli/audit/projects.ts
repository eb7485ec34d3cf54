import { hasBullet } from '../../../hooks/core/rules/edits/markdown.ts'
import type { Lesson } from '../../../hooks/core/rules/lesson.ts'
import { isWorthARule, type Pattern, patternsOf } from '../../../hooks/core/rules/patterns.ts'
import { placeOf } from '../../../hooks/store/place.ts'
import { nodeGit } from '../machine.ts'
import { isFolder } from './transcripts.ts'

/** What is kept of a session for its project. `root` is where it ran. */
export type Visit = { root: string; instructions: string; lesson: Lesson }

/** `rules` are the patterns whose rule the project's CLAUDE.md lacks. */
export type Project = { project: string; sessions: number; patterns: readonly Pattern[]; rules: readonly Pattern[] }

/** A folder that is another machine's, or is gone, is a project of its own. */
async function projectAt(root: string): Promise<string> {
  const isHere = await isFolder(root).catch(() => false)
  return isHere ? (await placeOf(nodeGit, root)).project : root
}

/** What recurs in each project, as the plugin would learn it. */
export async function projectsOf(visits: readonly Visit[]): Promise<Project[]> {
  const projects = new Map<string, Visit[]>()
  for (const root of new Set(visits.map((visit) => visit.root))) {
    const project = await projectAt(root)
    projects.set(project, [...(projects.get(project) ?? []), ...visits.filter((visit) => visit.root === root)])
  }
  return [...projects].map(([project, own]) => {
    const patterns = patternsOf(own.map(({ lesson }) => lesson))
    const instructions = [...new Set(own.map((visit) => visit.instructions))].join('\n')
    const rules = patterns.filter((pattern) => isWorthARule(pattern) && !hasBullet(instructions, pattern.text))
    return { project, sessions: own.length, patterns, rules }
  })
}
