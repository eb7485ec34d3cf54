import type { Disk } from './disk.ts'
import type { RunGit } from './run-git.ts'
import type { Store } from './store.ts'

/** The store and its ports, as the plugin and the command line both have them. */
export type Ports = { disk: Disk; git: RunGit; storeDir: string; store: Store }
