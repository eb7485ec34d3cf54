// `npm run build`: bundles the `longhaul` command into dist/, where it may be running meanwhile.
import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { HOUR_MS } from '../hooks/core/amounts.ts'

const dist = fileURLToPath(new URL('../dist', import.meta.url))
const entry = join(dist, 'longhaul.js')

const { outputFiles } = await build({
  entryPoints: { longhaul: fileURLToPath(new URL('cli/main.ts', import.meta.url)) },
  outdir: dist,
  write: false,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Ink asks for the developer tools only when DEV is set, and some of its dependencies are CommonJS.
  external: ['react-devtools-core'],
  banner: { js: "import { createRequire } from 'node:module'\nconst require = createRequire(import.meta.url)" },
  define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
})

// Chunks are named by their content and the entry is replaced last, so a run sees one whole build or the other.
await mkdir(dist, { recursive: true })
for (const { path, contents } of outputFiles.toSorted((a, b) => Number(a.path === entry) - Number(b.path === entry))) {
  const draft = `${path}.${process.pid}`
  await writeFile(draft, contents, { mode: path === entry ? 0o755 : 0o644 })
  await rename(draft, path)
}

// An earlier build's chunks stay for an hour: a run that began before this build may have yet to load them.
for (const name of await readdir(dist)) {
  const path = join(dist, name)
  if (name.endsWith('.js') && Date.now() - (await stat(path)).mtimeMs > HOUR_MS) await rm(path, { force: true })
}
