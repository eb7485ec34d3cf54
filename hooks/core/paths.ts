const DRIVE = /^[A-Za-z]:\//
const UNTIDY = /\\|\/\/|\/\.\.?(?:\/|$)|.\/$/

export const isAbsolute = (path: string) => path.startsWith('/') || path.startsWith('~') || DRIVE.test(path)

/** `path` as seen from `dir`, with forward slashes and no `.` or `..`. */
export function resolvePath(dir: string, path: string): string {
  const slashed = path.replaceAll('\\', '/')
  const whole = isAbsolute(slashed) ? slashed : `${dir}/${slashed}`
  if (!UNTIDY.test(whole)) return whole
  const [root = '', ...names] = whole.replaceAll('\\', '/').split('/')
  const kept: string[] = []
  for (const name of names) {
    if (name === '..') kept.pop()
    else if (name !== '' && name !== '.') kept.push(name)
  }
  return [root, ...kept].join('/') || '/'
}

/** Equal for two spellings of one folder. Only a Windows path loses its case. */
export function pathKey(path: string): string {
  const tidy = resolvePath('', path).normalize()
  return /^[A-Za-z]:/.test(tidy) ? tidy.toLowerCase() : tidy
}

export const isInside = (dir: string, path: string) => path === dir || path.startsWith(`${dir}/`)

/** `path` from `dir` when it lies inside it, else as it is. */
export const relativePath = (dir: string, path: string) =>
  dir !== '' && isInside(dir, path) ? path.slice(dir.length + 1) || '.' : path

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1)
