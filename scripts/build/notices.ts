import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'

const LIBRARY_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/

type Manifest = { name: string; version: string; license: string; author?: string | { name: string } }

/** A library that is published without a licence file is credited from its manifest. */
async function noticeOf(folder: string): Promise<string> {
  const read = (file: string) => readFile(join(folder, file), 'utf8')
  const { name, version, license, author } = JSON.parse(await read('package.json')) as Manifest
  const files = (await readdir(folder)).filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
  const texts = await Promise.all(files.map(read))
  const credit = `By ${typeof author === 'object' ? author.name : (author ?? 'its authors')}.`
  return `${name} ${version} (${license})\n\n${texts.join('\n').trim() || credit}\n`
}

/** The licence notices of the libraries that these bundled files come from. */
export async function noticesFor(paths: string[]): Promise<string> {
  const folders = new Set(paths.flatMap((path) => LIBRARY_FOLDER.exec(path.replaceAll('\\', '/'))?.[0] ?? []))
  const notices = new Set(await Promise.all([...folders].map(noticeOf)))
  return ["longhaul's bundles contain these libraries.\n", ...[...notices].sort()].join(`\n${'-'.repeat(80)}\n`)
}
