// `npm run build`: bundles the `longhaul` command and the package's plugin, which may both be running meanwhile.
import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { HOUR_MS } from '../hooks/core/amounts.ts'
import { bundleCommand, bundlePlugin, root } from './build/bundles.ts'
import { noticesFor } from './build/notices.ts'

const dist = join(root, 'dist')

async function replace(path: string, text: string) {
  const draft = `${path}.${process.pid}`
  await writeFile(draft, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 })
  await rename(draft, path)
}

const chunks = (await Promise.all([bundleCommand(), bundlePlugin()])).flat()

// Chunks are named by their content and the entries are replaced last, so a run sees one whole build or the other.
await mkdir(dist, { recursive: true })
for (const { fileName, code } of chunks.toSorted((a, b) => Number(a.isEntry) - Number(b.isEntry)))
  await replace(join(root, fileName), code)
await replace(join(root, 'hooks/register.d.ts'), "export const register: import('claude-code').Register\n")
await replace(join(dist, 'NOTICES.txt'), await noticesFor(chunks.flatMap(({ moduleIds }) => moduleIds)))

// An earlier build's chunks stay for an hour, unpacked: a run that began before this build may have yet to load them.
const current = new Set(chunks.map(({ fileName }) => basename(fileName)))
const earlier = (await readdir(dist)).filter((name) => name.endsWith('.js') && !current.has(name))
await replace(join(dist, '.npmignore'), earlier.join('\n'))
for (const path of earlier.map((name) => join(dist, name)))
  if (Date.now() - (await stat(path)).mtimeMs > HOUR_MS) await rm(path, { force: true })
