import { z } from '../../libs.ts'
import { phrase } from '../text.ts'
import { list } from './list.ts'

export const MAX_COMMITS = 10
const MAX_PATHS = 100
const MAX_PATH_CHARS = 400

/** Paths from the worktree's root; `more` counts those that were cut. */
const Paths = z.object({ paths: list(z.string()), more: z.number() })
export type Paths = z.infer<typeof Paths>

export const Git = z.object({
  /** Absent on a detached HEAD. */
  branch: z.optional(z.string()),
  /** The full hash; absent before the first commit. */
  head: z.optional(z.string()),
  staged: Paths,
  modified: Paths,
  untracked: Paths,
  /** Newest first, at most `MAX_COMMITS`. */
  commits: list(z.object({ hash: z.string(), subject: z.string() })),
})
export type Git = z.infer<typeof Git>

export const pathsOf = (all: readonly string[]): Paths => ({
  paths: all.slice(0, MAX_PATHS).map((path) => phrase(path, MAX_PATH_CHARS)),
  more: Math.max(0, all.length - MAX_PATHS),
})

/** Every file with uncommitted changes, once. */
export const uncommitted = ({ staged, modified, untracked }: Git): Paths => ({
  paths: [...new Set([...staged.paths, ...modified.paths, ...untracked.paths])],
  more: staged.more + modified.more + untracked.more,
})
