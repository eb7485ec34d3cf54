import { resolvePath } from '../core/paths.ts'

export type HomeVariables = { CLAUDE_CONFIG_DIR?: string; HOME?: string; USERPROFILE?: string }

/** Claude Code's config directory. A relative one is taken from `cwd`. Throws when no variable says where it is. */
export function configDirOf({ CLAUDE_CONFIG_DIR, HOME, USERPROFILE }: HomeVariables, cwd: string): string {
  const home = HOME || USERPROFILE
  const dir = CLAUDE_CONFIG_DIR || (home && `${home}/.claude`)
  if (!dir) throw new Error('Cannot tell where to keep records: set CLAUDE_CONFIG_DIR or HOME.')
  return resolvePath(cwd, dir)
}

/** The one folder that holds all of longhaul's data. */
export const storeDirOf = (variables: HomeVariables, cwd: string) =>
  resolvePath(configDirOf(variables, cwd), 'longhaul')
