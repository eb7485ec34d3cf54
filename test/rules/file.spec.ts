import * as fs from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { planOf } from '../../hooks/core/rules/preview.ts'
import { INITIAL } from '../../hooks/core/state.ts'
import { openRuleFile, replace } from '../../hooks/host/rule-file.ts'
import { previewText } from '../../hooks/view/model/rules-text.ts'
import { scratch } from '../store/scratch.ts'

const MINE = '# 税率\n'

/** The host's file calls over a real folder, with `faults` in the place of some. */
const hostWith = (faults) => ({
  fs: {
    stat: async (path) => ({ kind: 'file', version: 1, realPath: path }),
    exists: (path) => fs.stat(path).then(Boolean, () => false),
    read: (path) => fs.readFile(path, 'utf8'),
    copy: fs.copyFile,
    rename: fs.rename,
    remove: fs.rm,
    ...faults,
  },
})

const fullAfter = (bytes) => async (path, text) => {
  await fs.writeFile(path, Buffer.from(text).subarray(0, bytes))
  throw new Error('ENOSPC')
}

async function leftBy(faults, content) {
  const root = scratch()
  if (content !== undefined) await fs.writeFile(join(root, 'CLAUDE.md'), content)
  const file = { root, path: 'CLAUDE.md', content, version: 1, missingFolders: [] }
  await expect(replace(hostWith(faults), file, `${MINE}- Wait.\n`)).rejects.toThrow(/^E[A-Z]+$/)
  const names = await fs.readdir(root)
  return Promise.all(names.map((name) => fs.readFile(join(root, name), 'utf8')))
}

test.each([0, 3, 12])('a write cut short after %i bytes leaves the file as it was, or none', async (bytes) => {
  expect(await leftBy({ write: fullAfter(bytes) }, MINE)).toEqual([MINE])
  expect(await leftBy({ write: fullAfter(bytes) }, undefined)).toEqual([])
})

test('with no room for the spare copy, nothing is written', async () => {
  expect(await leftBy({ copy: (_, to) => fullAfter(1)(to, MINE), write: fs.writeFile }, MINE)).toEqual([MINE])
})

test("a write that waited in vain leaves the other writer's text", async () => {
  async function write(path) {
    await fs.writeFile(path, 'Theirs')
    throw new Error('ELOCKED')
  }
  expect(await leftBy({ write }, MINE)).toEqual(['Theirs'])
})

test('an unreadable CLAUDE.md is refused with the cause, and never taken for an empty one', async () => {
  const read = () => Promise.reject(new Error('read failed: EACCES'))
  const file = await openRuleFile(hostWith({ read }), '/shop', 'CLAUDE.md')
  const offer = { subject: 'rerun', text: 'Wait.', label: '1', status: 'open', written: [] }
  const { preview, edit } = planOf(offer, 'claude-md', file, INITIAL.ledger)
  expect(edit).toBeUndefined()
  expect(previewText(preview)).toContain('Cannot write CLAUDE.md: read failed: EACCES.')
})
