import { pathKey, resolvePath } from '../core/paths.ts'
import type { Place } from '../core/record/record.ts'
import { askGit, type RunGit } from './run-git.ts'

const URL_ORIGIN = /^(?!file:)[a-z][a-z\d+.-]*:\/\/(?:[^@]*@)*(\[[^\]]*\]|[^/:@]+)(?::\d*)?(\/[^?#]*)?/i
const SCP_ORIGIN = /^(?!file:)(?:[^@/]*@)?([^/\\:]{2,}):(.*)$/

/** `host/owner/name`, whatever the protocol, user and port; a path for an origin on this machine. */
function originKey(url: string, mainWorktree: string): string {
  const [, host, path = ''] = URL_ORIGIN.exec(url) ?? SCP_ORIGIN.exec(url) ?? []
  if (host === undefined) return pathKey(resolvePath(mainWorktree, url.replace(/^file:\/\//, '')))
  const names = [host.replace(/^(?:ssh|altssh|www)\./i, ''), ...path.split('/')].filter((name) => name !== '')
  return names
    .join('/')
    .toLowerCase()
    .replace(/\.git$/, '')
}

/** Where `dir`, an absolute path, is. With no repository or no git, the folder is its own project. */
export async function placeOf(git: RunGit, dir: string): Promise<Place> {
  const [roots, origin] = await Promise.all([
    askGit(git, dir, ['rev-parse', '--show-toplevel', '--show-prefix', '--git-common-dir']),
    askGit(git, dir, ['remote', 'get-url', 'origin']),
  ])
  const here = resolvePath('', dir)
  const [worktree, prefix = '', gitDir = ''] = roots?.split('\n') ?? []
  if (!worktree) return { project: pathKey(here), worktree: here, dir: here }
  const main = resolvePath(`${worktree}/${prefix}`, gitDir).replace(/\/\.git$/, '')
  const url = origin?.trim()
  return { project: url ? originKey(url, main) : pathKey(main), worktree, dir: here }
}
