import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { z } from '../../hooks/libs.ts'
import { storeDirOf } from '../../hooks/store/home.ts'
import { settingsFile } from '../../hooks/store/settings-file.ts'
import { nodeDisk } from '../../scripts/cli/disk.ts'
import { scratch } from './scratch.ts'

const schema = z.object({ format: z.literal(1), count: z.number() })
const counter = () => settingsFile(nodeDisk, scratch(), 'counter.json', schema, { format: 1, count: 0 })
const raised = (value) => ({ ...value, count: value.count + 1 })

test('updates made at once all count, starting from the initial value', async () => {
  const file = counter()
  await Promise.all([1, 2, 3].map(() => file.update(raised)))

  expect(await file.read()).toEqual({ format: 1, count: 3 })
})

test('a file saved with a BOM and CRLF is read', async () => {
  const file = counter()
  writeFileSync(file.path, '\ufeff{\r\n"format":1,"count":7}\r\n')

  expect((await file.read()).count).toBe(7)
})

test.each(['{"format":1,"count":1,}', '', '{"format":2}'])(
  'a file holding %j is named and left alone',
  async (text) => {
    const file = counter()
    writeFileSync(file.path, text)

    await expect(file.update(raised)).rejects.toThrow(file.path)
    expect(readFileSync(file.path, 'utf8')).toBe(text)
  },
)

test('the store is under the config directory, else the home, else the Windows profile', () => {
  expect(storeDirOf({ CLAUDE_CONFIG_DIR: 'conf/', HOME: '/h' }, '/at')).toBe('/at/conf/longhaul')
  expect(storeDirOf({ CLAUDE_CONFIG_DIR: '', HOME: '/h' }, '/at')).toBe('/h/.claude/longhaul')
  expect(storeDirOf({ USERPROFILE: 'C:\\Users\\Ann' }, '/at')).toBe('C:/Users/Ann/.claude/longhaul')
  expect(() => storeDirOf({}, '/at')).toThrow('CLAUDE_CONFIG_DIR')
})
