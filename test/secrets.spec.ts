import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mask } from '../hooks/core/secrets.ts'
import { excerpt } from '../hooks/core/text.ts'

// Assembled here, so that no scanner takes this file for a leak.
const noise = (chars) => 'aB3xQ9mK7z'.repeat(20).slice(0, chars)
const word = ['hun', 'ter2'].join('')
const fence = (edge) => `-----${edge} RSA ${'PRIVATE'} KEY-----`
const body = [noise(64), noise(64), 'Zm9v=='].join('\n')

const TOKENS = [
  ...['sk-', 'sk-ant-api03-', 'sk_live_', 'ghp_', 'github_pat_', 'glpat-', 'xoxb-', 'AIza', 'npm_', 'hf_'].map(
    (prefix) => prefix + noise(36),
  ),
  `AKIA${noise(16).toUpperCase()}`,
  `eyJ${noise(20)}.eyJ${noise(30)}.${noise(43)}`,
]

const SCENES = [
  ...TOKENS.map((token) => ['use § here', token]),
  ['curl -H "Authorization: Bearer §" https://x.test', noise(12)],
  ['{"Authorization": "Basic §"}', 'dXNlcjpwYXNz'],
  ['Cookie: §\nAccept: */*', `sid=${noise(12)}; theme=dark`],
  ['X-Api-Key: §', noise(20)],
  ['postgres://app:§@db:5432/main', `p@${word}`],
  ['redis://:§@cache', word],
  ['git clone https://§@x.test/a.git', noise(32)],
  ['https://x.test/a?page=2&access_token=§&sort=asc', noise(14)],
  ['https://x.test/a?X-Amz-Signature=§', noise(40)],
  [`${fence('BEGIN')}\n§\n${fence('END')}`, body],
  [`${fence('BEGIN')}\n§\nand then it failed`, body],
  [`{"k":"${fence('BEGIN')}§"}`, `\\n${body.replaceAll('\n', '\\n')}`],
  ['mysql -u root -p§ shop', 'swordfish'],
  ["mysqldump -h mysql.local \\\n -p'§' shop", 'two words'],
  ['curl -s -u ann:§ https://x.test', 'b'],
  ['curl -H "Authorization: Bearer §" --user ann:§ x', noise(20)],
  ['sshpass -p § ssh -p 22 box', word],
  ['docker login -u ann -p §', word],
  ['tool --password § --verbose', 'x1'],
  ['tool --password=§ --verbose', 'swordfish'],
  ['tool --api-key § go', noise(12)],
  ['export STRIPE_SECRET=§ && run', 'swordfish'],
  ['AWS_SECRET_ACCESS_KEY=§\r\nREGION=eu', `${noise(20)}/${noise(19)}`],
  ['DB_PASSWORD=§ PGPASSWORD=§ run', 'swordfish'],
  ['{"admin_password": "§"}', word],
  ['SECRET_KEY_BASE=§', noise(40)],
  ['{ accessToken: "§" }', noise(20)],
  ['//registry.test/:_authToken=§', noise(20)],
  ['https://x.test/a?api_key=§', noise(20)],
  ['JWT_SECRET=§', 'my.own.words'],
  ['APP_SECRET=§', `/${noise(8)}/${noise(12)}=`],
  ['<password>§</password>', 'swordfish'],
  ['DB_PASS="§"', 'two words'],
  ['{"password": "§", "user": "ann"}', 'swordfish'],
  ['{\\"client_secret\\":\\"§\\",\\"a\\":1}', word],
  ['db:\n  password: §\n  port: 5432', 'swordfish'],
  ["const apiKey = '§'", noise(16)],
  ['Server=db;Password=§;Database=shop', word],
  ['the password is §, thanks', word],
  ['The password for staging is §.', 'swordfish'],
  ['my api key is §', noise(24)],
]

test.each(SCENES)('the secret in %j is masked, and nothing else', (scene, secret) => {
  expect(mask(scene.replaceAll('§', secret))).toBe(scene.replaceAll('§', '[secret]'))
})

test.each([
  'commit 3f786850e387550fdab836ed7e6dc881de23001b',
  'session 70d782f7-b303-4e48-9512-6bec16c37abd, toolu_01A09q90qw90lq917835lq9',
  '/srv/task-runner-with-a-long-name/secrets/token.ts:12:4',
  'token = getToken()',
  'const token = await auth.token',
  'max_tokens: 500, maxTokens=4096',
  'curl -H "Authorization: Bearer $API_KEY" -u "$USER:$PASS" x',
  'API_KEY=$API_KEY PWD=/srv/app OLDPWD=/Users/Ann2/x TOKEN=process.env.TOKEN',
  'password: string',
  'login({ password: userPassword, token: process.env.TOKEN })',
  'if (password === other) return',
  'auth := &http.BasicAuth{',
  '--- PASS: TestToken (0.01s)',
  '{"key": "user-2024-settings-panel", "token": "identifier"}',
  'mysql -p shop && mkdir -pv out',
  'docker run -u 1000:1000 -p 80:80 app',
  'http://localhost:3000/@scope/name and git@x.test:a/b.git',
  'the password is required. The token is expired, and the password is wrong.',
  `if (pem.startsWith('${fence('BEGIN')}') && pem.endsWith('${fence('END')}'))`,
])('%j survives', (text) => {
  expect(mask(text)).toBe(text)
})

test('a secret across a cut leaves no part of itself', () => {
  for (const token of TOKENS) {
    for (let chars = 2; chars < 50; chars++) expect(excerpt(`see ${token} now`, chars)).not.toContain(token.slice(0, 5))
  }
})

test('a secret on a line of its own is masked whatever lies around it', () => {
  const around = fc.string({ unit: 'grapheme' })
  fc.assert(
    fc.property(around, fc.constantFrom(...SCENES), around, (before, [scene, secret], after) => {
      expect(mask(`${before}\n${scene.replaceAll('§', secret)}\n${after}`)).toContain(scene.replaceAll('§', '[secret]'))
    }),
    { seed: 1, numRuns: 1_000 },
  )
})

test('masking twice changes nothing more, for any jumble of secrets and their cues', () => {
  const piece = fc.constantFrom(...SCENES.flatMap(([scene, secret]) => [...scene.split('§'), secret]), ...' "\'=:\n\\@')
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20, size: 'max' }), (pieces) => {
      const once = mask(pieces.join(''))
      expect(mask(once)).toBe(once)
    }),
    { seed: 2, numRuns: 5_000 },
  )
})

test.each(['"', 'token ', ' -p', 'mysql ', 'curl -', '-eyJa', '://a:', fence('BEGIN')])(
  'a megabyte of %j on one line comes back unchanged',
  (unit) => {
    const text = unit.repeat(1_000_000 / unit.length)
    expect(mask(text) === text).toBe(true)
  },
)
