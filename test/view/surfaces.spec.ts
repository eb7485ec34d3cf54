import { expect, test } from 'vitest'
import { checkout } from '../../scripts/harness/sandbox.ts'
import { sandbox } from '../harness/sandbox.ts'

test("the drawings pass Claude Code's own test kit on the surfaces that no terminal shows", async () => {
  const box = await sandbox({ plugin: null })
  expect(await box.claude('plugin', 'test', checkout)).toContain('on the desktop')
})
