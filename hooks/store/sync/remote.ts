import { isAbsolute } from '../../core/paths.ts'
import { code } from '../../core/text.ts'
import { configFile } from '../config.ts'
import type { Ports } from '../ports.ts'

/** The transports that run no command named in the address. */
export const PROTOCOLS = ['file', 'git', 'http', 'https', 'ssh']

const SCHEME = /^([a-z][a-z\d+.-]*):\/\//i
const SCP_LIKE = /^(?:[^\s/@:]+@)?(?:\[[\da-f:]+\]|[^\s/@:]+):/i
const HELPER = /^[\w+.-]+::/
const READS_AS_OPTION = /^(?:[a-z]+:\/\/)?(?:[^/@]*@)?-/i

/** What is wrong with a remote's address; undefined when it may be used. */
export function refusalOf(remote: string): string | undefined {
  const scheme = SCHEME.exec(remote)?.[1]
  const refused = (why: string) => `The sync remote ${code(remote)} ${why}.`
  if (remote.startsWith('-') || READS_AS_OPTION.test(remote)) return refused('would be read as an option')
  if (/\p{Cc}/u.test(remote)) return refused('holds a control character')
  if (HELPER.test(remote) || (scheme && !PROTOCOLS.includes(scheme)))
    return refused(`uses a transport other than ${PROTOCOLS.join(', ')}`)
  if (remote.includes('[secret]'))
    return refused('held a secret, which is never stored: use a credential helper or a key')
  if (scheme || SCP_LIKE.test(remote) || isAbsolute(remote.replaceAll('\\', '/'))) return undefined
  return refused('is neither a URL nor an absolute path')
}

/** The remote that the user named, `fromOptions` being the one in /config. Undefined when sync is off. */
export const remoteOf = async ({ disk, storeDir }: Ports, fromOptions = '') =>
  fromOptions.trim() || (await configFile(disk, storeDir).read()).sync_remote?.trim() || undefined
