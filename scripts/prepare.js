// npm's `prepare`, in a checkout and in an install from a git URL: installs the tools and builds. Node alone runs it.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs'
import { join, sep } from 'node:path'

const { npm_execpath, npm_config_cache, npm_config_global, npm_config_global_prefix } = process.env
const root = realpathSync('.')
const isTemporaryClone = existsSync(npm_config_cache) && root.startsWith(realpathSync(npm_config_cache) + sep)

const npm = (...args) =>
  execFileSync(process.execPath, [npm_execpath, '--no-global', ...args], { stdio: ['ignore', 2, 2] })

// With `--global`, npm links its temporary clone into the package's place, unpacks through the link, and then deletes
// the clone. Putting back the empty folder lets the package survive.
if (isTemporaryClone && npm_config_global === 'true') {
  const place = join(npm_config_global_prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/longhaul')
  if (existsSync(place) && realpathSync(place) === root) {
    unlinkSync(place)
    mkdirSync(place)
  }
}

if (!existsSync('node_modules')) npm('ci', '--prefix', '.', '--ignore-scripts')
// Someone who only installs longhaul is spared the test tools, Claude Code among them.
npm('ci', '--prefix', 'scripts', '--ignore-scripts', ...(isTemporaryClone ? ['--omit=dev', '--include=prod'] : []))
npm('run', '--prefix', 'scripts', 'build')
