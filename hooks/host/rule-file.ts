import type { EngineInterface } from 'claude-code'
import { isInside, relativePath, resolvePath } from '../core/paths.ts'
import type { Content } from '../core/rules/edits/edit.ts'
import type { Found } from '../core/rules/preview.ts'
import { causeOf } from '../core/text.ts'
import { nonce } from '../store/stored.ts'

/** A file of the project as it was read. `missingFolders` are those that writing it would make, innermost first. */
export type RuleFile = Found & { root: string; version?: number; missingFolders: readonly string[] }

const BOM = [0xef, 0xbb, 0xbf]
const SPARE_SUFFIX = '.longhaul-backup'

const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')))

/** Text that gives the same bytes when it is written again. */
function textOf(bytes: Uint8Array): string {
  const text = (BOM.every((byte, at) => bytes[at] === byte) ? '\ufeff' : '') + new TextDecoder().decode(bytes)
  const again = new TextEncoder().encode(text)
  const isSame = again.length === bytes.length && again.every((byte, at) => byte === bytes[at])
  if (!isSame || text.includes('\0')) throw new Error('it is not UTF-8 text')
  return text
}

/** Where a path that exists leads; undefined when nothing has that name. */
async function realPathOf($: EngineInterface, path: string): Promise<string | undefined> {
  const stat = await $.fs.stat(path, { resolve: true }).catch((error) => {
    if (!/\bENOENT$/.test(String(error))) throw error
  })
  if (stat && !stat.realPath) throw new Error('it is behind a link that leads nowhere')
  return stat?.realPath && resolvePath('', stat.realPath)
}

async function opened($: EngineInterface, given: string, path: string): Promise<RuleFile> {
  const root = (await realPathOf($, given)) ?? given
  const missing: string[] = []
  let [known, real] = [path, await realPathOf($, `${root}/${path}`)]
  while (real === undefined && known !== '') {
    missing.push(known)
    known = folderOf(known)
    real = await realPathOf($, `${root}/${known}`)
  }
  if (real === undefined) throw new Error('its project is gone')
  const target = resolvePath(real, path.slice(known.length).replace(/^\//, ''))
  if (!isInside(root, target) || isInside(`${root}/.git`, target))
    throw new Error(`it is behind a link that leaves the project's files, to ${target}`)
  const file = { root, path: relativePath(root, target), missingFolders: missing.slice(1) }
  if (missing.length > 0) return { ...file, version: 0 }
  const { kind, version } = await $.fs.stat(target)
  if (kind !== 'file') throw new Error('it is not a file')
  const { base64 } = await $.fs.read(target, { as: 'bytes' })
  return { ...file, version, content: textOf(Uint8Array.fromBase64(base64)) }
}

/** Reads `path`, which is from `root`, through any link that stays in the project. Never rejects. */
export function openRuleFile($: EngineInterface, root: string, path: string): Promise<RuleFile> {
  return opened($, root, path).catch((error) => ({ root, path, missingFolders: [], refusal: causeOf(error) }))
}

/** Whether a write of `content` that failed has left only the start of it in place of `file`. */
async function isCut($: EngineInterface, { root, path, content: before }: RuleFile, content: string): Promise<boolean> {
  if (!(await $.fs.exists(`${root}/${path}`))) return false
  const left = (await $.fs.read(`${root}/${path}`)).replace(/^\ufeff|\ufffd$/g, '')
  return left !== before?.replace(/^\ufeff/, '') && content.replace(/^\ufeff/, '').startsWith(left)
}

/**
 * All or nothing. The file is written in place, since one renamed over it would lose its mode and its owner; a spare
 * copy stands beside it meanwhile, and takes its place if the write is cut short.
 */
async function overwrite($: EngineInterface, file: RuleFile, content: string): Promise<boolean> {
  const target = `${file.root}/${file.path}`
  const spare = file.content === undefined ? undefined : `${target}.${nonce()}${SPARE_SUFFIX}`
  const dropSpare = async () => spare && (await $.fs.exists(spare)) && $.fs.remove(spare)
  let isCopied = false
  try {
    if (spare) await $.fs.copy(target, spare)
    isCopied = true
    const { isSet } = await $.fs.write(target, content, { ifVersion: file.version ?? 0 })
    await dropSpare()
    return isSet
  } catch (error) {
    if (isCopied && (await isCut($, file, content))) await (spare ? $.fs.rename(spare, target) : $.fs.remove(target))
    await dropSpare()
    throw error
  }
}

/** Writes or removes the file, unless it has changed since it was read. */
export async function replace($: EngineInterface, file: RuleFile, content: Content): Promise<void> {
  const isDone =
    content === undefined
      ? (await $.fs.remove(`${file.root}/${file.path}`, { ifVersion: file.version ?? 0 })).isDeleted
      : await overwrite($, file, content)
  if (!isDone) throw new Error('it changed just now; try again')
}

/** Removes those of `folders`, innermost first, that are empty. */
export async function removeEmpty($: EngineInterface, root: string, folders: readonly string[]): Promise<void> {
  for (const folder of folders.map((each) => `${root}/${each}`))
    if ((await $.fs.exists(folder)) && (await $.fs.list(folder)).length === 0) await $.fs.remove(folder)
}
