import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { gitOf } from '../../hooks/store/checkout.ts'
import { marksOf } from '../../hooks/store/copies.ts'
import { placeOf } from '../../hooks/store/place.ts'
import { nodeGit } from '../../scripts/cli/machine.ts'
import { scratch } from './scratch.ts'

const noGit = () => Promise.reject(new Error('spawn git ENOENT'))

function repository() {
  const dir = `${scratch()}/my shop`
  mkdirSync(`${dir}/api`, { recursive: true })
  const options = { cwd: dir, encoding: 'utf8', stdio: 'pipe', env: { PATH: process.env.PATH, HOME: dir } }
  const git = (...args) => execFileSync('git', ['-c', 'user.name=Ann', '-c', 'user.email=a@x.test', ...args], options)
  git('init', '-b', 'main')
  return { dir, git, commit: (subject) => git('commit', '--allow-empty', '-m', subject) }
}

test('a checkout is read from any folder in it, with odd names as they are', async () => {
  const { dir, git, commit } = repository()
  writeFileSync(`${dir}/api/a b.ts`, '1')
  git('add', '.')
  commit('First one')
  for (const name of ['api/a b.ts', '丸め.md', 'new.ts']) writeFileSync(`${dir}/${name}`, '2')
  git('add', '丸め.md')

  expect(await gitOf(nodeGit, `${dir}/api`)).toEqual({
    branch: 'main',
    head: git('rev-parse', 'HEAD').trim(),
    staged: { paths: ['丸め.md'], more: 0 },
    modified: { paths: ['api/a b.ts'], more: 0 },
    untracked: { paths: ['new.ts'], more: 0 },
    commits: [{ hash: git('rev-parse', '--short', 'HEAD').trim(), subject: 'First one' }],
  })
})

test('there is no head before the first commit, and no branch on a detached HEAD', async () => {
  const { dir, git, commit } = repository()
  expect(await gitOf(nodeGit, dir)).toMatchObject({ branch: 'main', head: undefined, commits: [] })

  commit('One')
  git('checkout', '--detach')
  expect(await gitOf(nodeGit, dir)).toMatchObject({ branch: undefined, head: git('rev-parse', 'HEAD').trim() })
})

test('a file in conflict counts as modified', async () => {
  const { dir, git, commit } = repository()
  commit('Base')
  for (const branch of ['left', 'right']) {
    git('checkout', '-b', branch, 'main')
    writeFileSync(`${dir}/a b`, branch)
    git('add', '.')
    commit(branch)
  }
  expect(() => git('merge', 'left')).toThrow()

  expect((await gitOf(nodeGit, dir)).modified.paths).toEqual(['a b'])
})

test('with no repository or no git, a folder is its own project', async () => {
  const dir = scratch()
  for (const git of [nodeGit, noGit]) {
    expect(await gitOf(git, dir)).toBeUndefined()
    expect(await placeOf(git, dir)).toEqual({ project: dir, worktree: dir, dir })
  }
})

test('a linked worktree belongs to the project of the main one', async () => {
  const { dir, git, commit } = repository()
  commit('One')
  git('worktree', 'add', '-b', 'side', `${dir}-side`)

  expect(await placeOf(nodeGit, `${dir}/api`)).toEqual({ project: dir, worktree: dir, dir: `${dir}/api` })
  expect(await placeOf(nodeGit, `${dir}-side`)).toMatchObject({ project: dir, worktree: `${dir}-side` })
})

test.each([
  'git@example.com:Ann/Shop.git',
  'ssh://git@example.com:2222/ann/shop.git',
  'https://example.com/ann/shop/',
  `https://ann:${'p@ss'}@example.com/ann/shop.git`,
])('the origin %s names the one project', async (url) => {
  const { dir, git } = repository()
  git('remote', 'add', 'origin', url)

  expect((await placeOf(nodeGit, dir)).project).toBe('example.com/ann/shop')
})

test('two spellings of a Windows folder match, and folders that only look alike do not', async () => {
  const marks = async (dir) => marksOf(await placeOf(noGit, dir))

  expect(await marks('C:\\Code\\My App')).toEqual(await marks('c:/code/my app/'))
  expect((await marks('/a/b-c')).project).not.toBe((await marks('/a-b/c')).project)
  expect((await marks('/a/B')).worktree).not.toBe((await marks('/a/b')).worktree)
})
