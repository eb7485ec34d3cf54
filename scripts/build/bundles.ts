import { fileURLToPath } from 'node:url'
import { type BuildOptions, build, type OutputChunk } from 'rolldown'
import { minifySync } from 'rolldown/utils'

export const root = fileURLToPath(new URL('../..', import.meta.url))

/** One file of a bundle. `fileName` is relative to the root. */
export type Chunk = Pick<OutputChunk, 'fileName' | 'code' | 'isEntry' | 'moduleIds'>

async function bundle({ output, ...options }: BuildOptions): Promise<Chunk[]> {
  const built = await build({
    ...options,
    cwd: root,
    write: false,
    onLog: (level, log, handle) => handle(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log),
    output: { chunkFileNames: 'dist/[name]-[hash].js', comments: false, ...output },
  })
  return built.output.filter((file) => file.type === 'chunk')
}

/** The `longhaul` command, in chunks, so that a run loads only what its verb needs. */
export const bundleCommand = () =>
  bundle({
    input: 'scripts/cli/main.ts',
    platform: 'node',
    // Ink asks for the developer tools only when DEV is set.
    external: ['react-devtools-core'],
    transform: { target: 'node20', define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' } },
    output: { entryFileNames: 'dist/longhaul.js' },
  })

const HANDLES_HOST = /\/hooks\/(?:register\.ts|host\/[^/]+)$/

/**
 * The plugin in two files. The host follows `$` and `on` by name, with no regard to scope, and refuses a file in which
 * such a name is used again. So the code that handles them is kept apart and as written, and only the rest is minified.
 */
export async function bundlePlugin(): Promise<Chunk[]> {
  const chunks = await bundle({
    input: 'hooks/register.ts',
    platform: 'neutral',
    external: ['claude-code'],
    output: {
      entryFileNames: 'hooks/register.js',
      codeSplitting: { groups: [{ name: 'plugin', test: (id) => !HANDLES_HOST.test(id.replaceAll('\\', '/')) }] },
    },
  })
  return chunks.map(({ fileName, code, isEntry, moduleIds }) => ({
    fileName,
    code: isEntry ? code : minifySync(fileName, code, { module: true }).code,
    isEntry,
    moduleIds,
  }))
}
