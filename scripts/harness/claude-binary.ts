import { createRequire } from 'node:module'

const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } }
const libc = process.platform === 'linux' && !header.glibcVersionRuntime ? '-musl' : ''

/** The pinned Claude Code. Its install script is never run, so the binary is taken from its platform package. */
export const claudeBinary = createRequire(import.meta.url).resolve(
  `@anthropic-ai/claude-code-${process.platform}-${process.arch}${libc}/claude`,
)
