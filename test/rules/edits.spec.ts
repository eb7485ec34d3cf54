import fc from 'fast-check'
import { expect, test } from 'vitest'
import { withDraft, withoutDraft } from '../../hooks/core/rules/edits/edit.ts'

const SEEDED = { seed: 7, numRuns: 400 }
const rule = (text) => ({ form: 'claude-md', text })
const permission = (text) => ({ form: 'permission', text })
const [eol, bom] = [fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '\ufeff')]

/** Writes every draft, then undoes them in the given order. */
function roundTrip(file, drafts, order, check) {
  let [content, added] = [file, []]
  for (const draft of drafts) {
    const edit = withDraft(content, draft)
    ;[content, added] = [edit.content, [...added, ...edit.added]]
    expect(() => withDraft(content, draft)).toThrow('already has')
  }
  check(content)
  for (const draft of order) content = withoutDraft(content, draft, added)
  expect(content).toBe(file)
}

test('rules written to CLAUDE.md and undone in any order leave its bytes as they were', () => {
  const drafts = ['Run $& less.', 'Run $& less.\nAnd 税率🎉.', 'Wait once.'].map(rule)
  const lines = fc.array(fc.tuple(fc.constantFrom('', '# Notes', '- item', '  text ', '税率'), eol))
  const file = fc.tuple(bom, lines, fc.constantFrom('', 'last')).map((parts) => parts.flat(2).join(''))
  const order = fc.shuffledSubarray(drafts, { minLength: 3 })
  const check = (content) => expect(content.split('## Rules kept')).toHaveLength(2)
  fc.assert(
    fc.property(fc.option(file, { nil: undefined }), order, (text, undone) => roundTrip(text, drafts, undone, check)),
    SEEDED,
  )
})

test('permissions written and undone in any order leave the settings as they were', () => {
  const drafts = ['Bash(npm test)', 'Bash(make lint)\nBash(go vet ./...)'].map(permission)
  const permissions = fc.record({ deny: fc.array(fc.string()), allow: fc.array(fc.string()) }, { requiredKeys: [] })
  const settings = fc.record({ env: fc.jsonValue(), permissions, allow: fc.string() }, { requiredKeys: [] })
  const file = fc
    .tuple(bom, settings, fc.constantFrom('', '  ', '\t'), eol, fc.boolean())
    .map(([mark, value, indent, end, isEnded]) =>
      (mark + JSON.stringify(value, null, indent) + (isEnded ? '\n' : '')).replaceAll('\n', end),
    )
  const check = (content) =>
    expect(JSON.parse(content.trim()).permissions.allow.slice(-3)).toEqual([
      'Bash(npm test)',
      'Bash(make lint)',
      'Bash(go vet ./...)',
    ])
  const any = fc.oneof(file, file, fc.constantFrom(undefined, '', '\ufeff', '{\n}', '{"permissions":{"allow":[ ]}}'))
  const order = fc.shuffledSubarray(drafts, { minLength: 2 })
  fc.assert(
    fc.property(any, order, (text, undone) => roundTrip(text, drafts, undone, check)),
    SEEDED,
  )
})

test("a rule takes the file's line endings, and Undo keeps what the user added since", () => {
  const { content, added } = withDraft('# Shop\r\n', rule('Wait.'))
  expect(content).toBe('# Shop\r\n\r\n## Rules kept with longhaul\r\n\r\n- Wait.\r\n')
  expect(withoutDraft(`${content}\r\n## Mine\r\n`, rule('Wait.'), added)).toBe('# Shop\r\n\r\n## Mine\r\n')
})

test.each([
  ['{"a": 1,}', 'not valid JSON'],
  ['[]', 'not a JSON object'],
  ['{"permissions": null}', '`permissions` is not an object'],
  ['{"permissions": {"allow": "x"}}', 'is not a list'],
])('the settings %s are refused', (file, cause) => {
  expect(() => withDraft(file, permission('Bash(ls)'))).toThrow(cause)
})

test('a skill is never overwritten, nor deleted once the user has edited it', () => {
  const skill = { form: 'skill', text: 'Body\n' }
  expect(() => withDraft('', skill)).toThrow('it exists')
  expect(() => withoutDraft('Body\nMine\n', skill, ['file'])).toThrow('edited since')
})
