import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url))

export default defineConfig({
  root: here('..'),
  cacheDir: here('node_modules/.vite'),
  resolve: { alias: { 'fast-check': here('node_modules/fast-check') } },
  test: { include: ['test/**/*.spec.ts'], testTimeout: 120_000, hookTimeout: 60_000 },
})
