import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './bundles.ts'

/** Copies what `npm pack` would ship of the latest build into `folder`. */
export function copyPackage(folder: string): void {
  const listing = execFileSync('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], { cwd: root })
  const [{ files }] = JSON.parse(listing.toString()) as [{ files: { path: string }[] }]
  for (const { path } of files) cpSync(join(root, path), join(folder, path))
}
