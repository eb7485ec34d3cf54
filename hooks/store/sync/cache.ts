import { MINUTE_MS } from '../../core/amounts.ts'
import { causeOf, phrase } from '../../core/text.ts'
import type { Ports } from '../ports.ts'
import { askGit } from '../run-git.ts'
import { draft } from '../stored.ts'
import { syncDirOf } from './machine-name.ts'
import { PROTOCOLS } from './remote.ts'

/** A plain file of a commit. */
export type Blob = { path: string; id: string; bytes: number }

/** Outside `refs/heads/`, so that no clone fetches them, no CI runs on them and no branch is touched. */
const REFS = 'refs/longhaul'
const TIP = /^([\da-f]{40})\s+refs\/longhaul\/([\da-f]{8})$/gm
const PLAIN_FILE = /^100644 blob ([\da-f]{40}) +(\d+)\t(.+)$/gm
const MAX_MACHINES = 100
/** Keeps a command line within Windows' limit. */
const FILES_AT_ONCE = 100
const [LOOK_MS, WORK_MS] = [30_000, 5 * MINUTE_MS]

const UNATTENDED = {
  GIT_ALLOW_PROTOCOL: PROTOCOLS.join(':'),
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  GCM_INTERACTIVE: 'never',
  // An ssh that BatchMode does not reach asks this program, which declines, and never the terminal.
  SSH_ASKPASS: 'false',
  SSH_ASKPASS_REQUIRE: 'force',
  GIT_DEFAULT_HASH: 'sha1',
  GIT_AUTHOR_NAME: 'longhaul',
  GIT_AUTHOR_EMAIL: 'sync@longhaul.invalid',
  GIT_COMMITTER_NAME: 'longhaul',
  GIT_COMMITTER_EMAIL: 'sync@longhaul.invalid',
  LC_ALL: 'C',
}
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.logAllRefUpdates=false',
  'credential.interactive=false',
  'gc.autoDetach=false',
  'gc.pruneExpire=1.hour.ago',
  'maintenance.auto=false',
  'push.gpgSign=false',
  'push.recurseSubmodules=no',
]

const tipsIn = (text: string): ReadonlyMap<string, string> =>
  new Map(Array.from(text.matchAll(TIP), ([, id = '', machine = '']) => [machine, id] as const).slice(0, MAX_MACHINES))

function* batchesOf<Item>(items: readonly Item[]): Generator<readonly Item[]> {
  for (let start = 0; start < items.length; start += FILES_AT_ONCE) yield items.slice(start, start + FILES_AT_ONCE)
}

/** A bare repository that mirrors the remote's sync refs. Nothing is checked out, and each commit has its own index. */
export class Cache {
  private readonly ports: Ports
  private readonly remote: string
  private readonly settings = [...SETTINGS]

  private constructor(ports: Ports, remote: string) {
    this.ports = ports
    this.remote = remote
  }

  /** The sync folder must exist. */
  static async open(ports: Ports, remote: string): Promise<Cache> {
    const cache = new Cache(ports, remote)
    const ssh = (await askGit(ports.git, syncDirOf(ports.storeDir), ['config', 'core.sshCommand']))?.trim()
    cache.settings.push(`core.sshCommand=${ssh || 'ssh -o BatchMode=yes'}`)
    if ((await cache.call(['rev-parse', '--git-dir'])).exitCode !== 0)
      await cache.run(['init', '--bare', '--template='])
    return cache
  }

  /** Each machine's commit on the remote. */
  remoteTips = async () => tipsIn(await this.run(['ls-remote', this.remote, `${REFS}/*`], { timeoutMs: LOOK_MS }))

  /** Each machine's commit here, after fetching whatever of `wanted` is new. */
  async fetch(wanted: ReadonlyMap<string, string>): Promise<ReadonlyMap<string, string>> {
    const tips = async () => tipsIn(await this.run(['for-each-ref', '--format=%(objectname) %(refname)', REFS]))
    const known = await tips()
    if (known.size === wanted.size && [...wanted].every(([machine, id]) => known.get(machine) === id)) return known
    await this.run(['fetch', '--quiet', '--prune', '--no-tags', '--refmap=', this.remote, `+${REFS}/*:${REFS}/*`])
    return tips()
  }

  has = async (id: string) => (await this.call(['cat-file', '-e', id])).exitCode === 0

  depthOf = async (commit: string) => Number(await this.run(['rev-list', '--count', commit]))

  /** Links, programs and submodules are left out. */
  async filesOf(commit: string): Promise<readonly Blob[]> {
    const lines = (await this.run(['ls-tree', '-r', '-l', commit])).matchAll(PLAIN_FILE)
    return Array.from(lines, ([, id = '', bytes, path = '']) => ({ path, id, bytes: Number(bytes) }))
  }

  read = ({ id }: Blob) => this.run(['cat-file', 'blob', id])

  /** Stores each item's text, and gives the ids by path. An item with no text is left out. */
  async store<Item extends { path: string }>(
    items: readonly Item[],
    textOf: (item: Item) => Promise<string | undefined>,
  ): Promise<ReadonlyMap<string, string>> {
    const { disk, storeDir } = this.ports
    const ids = new Map<string, string>()
    for (const batch of batchesOf(items)) {
      const drafts = new Map<string, string>()
      try {
        for (const item of batch) {
          const text = await textOf(item)
          if (text !== undefined) drafts.set(item.path, await draft(disk, storeDir, text))
        }
        const lines = (await this.run(['hash-object', '-w', '--no-filters', '--', ...drafts.values()])).split('\n')
        for (const [index, path] of [...drafts.keys()].entries()) ids.set(path, lines[index] ?? '')
      } finally {
        await Promise.all([...drafts.values()].map((path) => disk.remove(path)))
      }
    }
    return ids
  }

  /** A commit of `base`'s files with `changes`, in which a path with no id is removed. */
  async commit(changes: ReadonlyMap<string, string | undefined>, base?: string, parent?: string): Promise<string> {
    const { disk, storeDir } = this.ports
    const index = await draft(disk, storeDir, '')
    // git takes a missing index for an empty one, and an empty file for a damaged one.
    await disk.remove(index)
    try {
      if (base) await this.run(['read-tree', base], { index })
      const removed = [...changes].flatMap(([path, id]) => (id ? [] : [path]))
      const added = [...changes].flatMap(([path, id]) => (id ? [`100644,${id},${path}`] : []))
      for (const paths of batchesOf(removed))
        await this.run(['--work-tree=.', 'update-index', '--force-remove', '--', ...paths], { index })
      for (const entries of batchesOf(added))
        await this.run(['update-index', '--add', ...entries.flatMap((entry) => ['--cacheinfo', entry])], { index })
      const tree = (await this.run(['write-tree'], { index })).trim()
      return (
        await this.run(['commit-tree', '--no-gpg-sign', '-m', 'Sync', ...(parent ? ['-p', parent] : []), tree])
      ).trim()
    } finally {
      await disk.remove(index)
    }
  }

  /** Moves `machine`'s ref, provided that it is still at `from`. */
  async push(machine: string, commit: string, from = ''): Promise<void> {
    const ref = `${REFS}/${machine}`
    await this.run(['push', '--no-follow-tags', `--force-with-lease=${ref}:${from}`, this.remote, `${commit}:${ref}`])
    await this.run(['update-ref', ref, commit])
  }

  /** Packs the cache, and drops what nothing has led to for an hour. Another git at the same job is no failure. */
  async tidy(when: 'now' | 'if-due'): Promise<void> {
    await this.call(['gc', '--quiet', ...(when === 'now' ? [] : ['--auto'])])
  }

  private call(args: readonly string[], { timeoutMs = WORK_MS, index = '' } = {}) {
    const cwd = syncDirOf(this.ports.storeDir)
    const env = { ...UNATTENDED, GIT_DIR: `${cwd}/cache.git`, ...(index && { GIT_INDEX_FILE: index }) }
    return this.ports
      .git([...this.settings.flatMap((each) => ['-c', each]), ...args], { cwd, env, timeoutMs })
      .catch((error) => {
        throw new Error(`git ${args[0]} could not start or ran out of time (${phrase(causeOf(error), 60)})`)
      })
  }

  private async run(args: readonly string[], options?: { timeoutMs?: number; index?: string }): Promise<string> {
    const { exitCode, stdout, stderr } = await this.call(args, options)
    if (exitCode === 0) return stdout
    const lines = stderr.split('\n').filter((line) => /\w/.test(line) && !/^(?:To |hint:|warning:)/i.test(line))
    throw new Error(`git ${args[0]}: ${phrase(lines.slice(0, 2).join(' '), 240) || `exit code ${exitCode}`}`)
  }
}
