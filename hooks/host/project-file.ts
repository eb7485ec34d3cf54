import type { EngineInterface } from 'claude-code'

/** Whether `path` is a file in its own right. A cloned repository can ship a link to any of the user's files. */
export async function kindOfFile($: EngineInterface, path: string): Promise<'missing' | 'file' | 'other'> {
  if (!(await $.fs.exists(path))) return 'missing'
  const { kind, isLink } = await $.fs.stat(path)
  return kind === 'file' && !isLink ? 'file' : 'other'
}
