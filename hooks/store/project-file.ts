export const HYGIENE_FILE = '.claude/hygiene.md'

export type FileKind = 'missing' | 'file' | 'link' | 'other'

/** Files in the user's project, as the plugin and the command line each reach them. `kindOf` follows no link. */
export type ProjectFiles = { kindOf(path: string): Promise<FileKind>; write(path: string, text: string): Promise<void> }

/** Whether the file is there. Throws for anything else in its place: a cloned repository can ship a link to any file. */
export async function hasPlainFile(files: ProjectFiles, path: string): Promise<boolean> {
  const kind = await files.kindOf(path)
  if (kind === 'link') throw new Error(`${path} is a symbolic link, which longhaul does not follow.`)
  if (kind === 'other') throw new Error(`${path} is not a file.`)
  return kind === 'file'
}

export async function writePlainFile(files: ProjectFiles, path: string, text: string): Promise<void> {
  await hasPlainFile(files, path)
  await files.write(path, text)
}
