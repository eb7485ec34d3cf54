import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { runHeadless } from '../../scripts/harness/headless.ts'
import { sandbox } from './sandbox.ts'

const files = {
  '.claude-plugin/plugin.json': JSON.stringify({
    name: 'asker',
    userConfig: { question: { type: 'string', title: 'Question', description: 'What to ask', default: 'Why?' } },
  }),
  'hooks/hooks.json': JSON.stringify({ modules: ['./register.ts'] }),
  'hooks/register.ts': `export const register = (on, options) => {
    on('session.start', async ($, e, next) => {
      await $.command.register({ name: 'ask', description: 'Ask the small model' })
      return next(e)
    })
    on('command.run', { command: 'ask' }, async ($) => {
      const { text } = await $.model.complete({ model: 'haiku', prompt: options.question })
      return { text }
    })
  }`,
}

test('a plugin gets its options and its own model calls answered, and its folder is left alone', async () => {
  const { project: plugin } = await sandbox({ plugin: null, files })
  const script = { auxiliary: ({ text }) => `You asked: ${text}` }
  const box = await sandbox({ plugin, options: { question: 'How far?' }, script })

  expect((await runHeadless(box, '/ask')).text).toBe('asker: You asked: How far?')
  expect(readdirSync(`${plugin}/.claude-plugin`)).toEqual(['plugin.json'])
})
