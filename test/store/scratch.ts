import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

export const FIXTURE = JSON.parse(readFileSync(new URL('../fixtures/format-1/record.json', import.meta.url), 'utf8'))

export const recordOf = (id, fields = {}) => ({ ...FIXTURE, id, isNamed: false, ...fields })

/** A folder that is removed when the running test ends. */
export function scratch() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'longhaul-')))
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }))
  return dir
}

export const filesIn = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
