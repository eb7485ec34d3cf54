import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startHeadless } from '../../scripts/harness/headless.ts'
import { writeFiles } from '../../scripts/harness/sandbox.ts'
import { longhaul } from '../cli/longhaul.ts'
import { sandbox } from '../harness/sandbox.ts'

const novyx = (dir) => ({
  session_id: 'auth-flow-0309',
  task: 'Building auth flow',
  timestamp: '2026-03-09T10:00:00.123456',
  working_directory: dir,
  decisions: ['Use JWT, password=hunter2secret'],
  status: 'In progress',
  git: {
    repo_root: dir,
    branch: 'auth',
    dirty: true,
    modified_files: ['login.py'],
    recent_commits: ['abc1234 Add login'],
  },
})

test("import takes novyx-hygiene's sessions once, names what it skips, and replaces nothing", async () => {
  const box = await sandbox({ env: { TZ: 'Asia/Tokyo' } })
  longhaul(box, 'save', 'My own', '-i', 'mine', '--no-md')
  await writeFiles(join(box.home, '.novyx_hygiene/sessions'), {
    'a.json': `\ufeff${JSON.stringify(novyx(box.project))}\r\n`,
    'sparse.json': '{"task":"Only a task","git":null}',
    'cut.json': '{"task":',
    'undated.json': '{"task":"x","timestamp":"yesterday"}',
    'clash.json': '{"session_id":"mine","task":"Theirs"}',
  })
  const first = longhaul(box, 'import')
  expect([first.stdout, first.status]).toEqual(['Imported 2 sessions, 3 skipped.\n', 1])
  expect(first.stderr).toMatch(/clash.json was left out.*\n.*cut.json: it is damaged.*\n.*undated.json.*timestamp/)
  expect(longhaul(box, 'import').stdout).toBe('Imported 0 sessions, 2 already here, 3 skipped.\n')
  expect(JSON.parse(longhaul(box, 'search', 'jwt', '--json').stdout).results).toMatchObject([
    {
      id: 'auth-flow-0309',
      branch: 'auth',
      savedAtMs: Date.parse('2026-03-09T01:00:00.123Z'),
      passage: 'Use JWT, password=[secret]',
    },
  ])
  expect(longhaul(box, 'resume', 'mine').stdout).toContain('My own')
  expect(longhaul(box, 'search', 'only').stdout).toContain('--all searches every project')
  expect(longhaul(box, 'search', 'only', '--all').stdout).toContain('/saver resume sparse')
  expect([longhaul(box, 'import', 'missing').status, longhaul(box, 'search').status]).toEqual([1, 2])
})

test("with no screen and a failing model, /saver search ranks by words, and a result's command resumes it", async () => {
  const box = await sandbox({ script: { auxiliary: () => ({ status: 400 }) } })
  await writeFiles(box.root, { 'old/a.json': JSON.stringify(novyx(box.project)) })
  longhaul(box, 'import', join(box.root, 'old'))
  const session = startHeadless(box)
  expect((await session.send('/saver sync')).text).toContain('Sync is off')
  const { text } = await session.send('/saver search login')
  expect(text).toMatch(/by words alone.*1\. Building auth flow.*ago · auth-flow-0309 · .*project · auth\n/s)
  expect(box.model.all('auxiliary')[0].body.model).toContain('haiku')
  await session.send(/\/saver resume .*/.exec(text)[0])
  await session.send('Go on')
  expect(box.model.all('main')[0].newText).toContain('> Building auth flow')
})
