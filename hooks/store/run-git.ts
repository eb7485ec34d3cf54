export type GitCall = { cwd: string; env: Readonly<Record<string, string>>; timeoutMs: number }

/**
 * Runs `git` with `args` and no shell, `env` being set over the process's own. Resolves whatever the exit code;
 * rejects when git cannot start or outlasts the timeout.
 */
export type RunGit = (
  args: readonly string[],
  call: GitCall,
) => Promise<{ exitCode: number; stdout: string; stderr: string }>

/** Without optional locks, a look never makes the user's own git command fail on a locked index. */
const LOOK = { env: { GIT_OPTIONAL_LOCKS: '0' }, timeoutMs: 5_000 }

/** What a read-only git command prints. Undefined when git has no answer, since a record is still worth saving then. */
export const askGit = (git: RunGit, cwd: string, args: readonly string[]): Promise<string | undefined> =>
  git(args, { cwd, ...LOOK }).then(
    ({ exitCode, stdout }) => (exitCode === 0 ? stdout : undefined),
    () => undefined,
  )
