import { expect, test } from 'vitest'
import { recordOf } from '../../hooks/core/carry/snapshot.ts'
import { handoffOf } from '../../hooks/core/record/render/context.ts'
import { INITIAL } from '../../hooks/core/state.ts'
import { step } from '../../hooks/core/step.ts'
import { portable } from '../../hooks/store/sync/foreign.ts'
import { bash, call, edit, eventsOf, say, write } from '../scene.ts'
import { handoff, NOW, PLACE, under } from './session.ts'

/** The record after `beats`, with notes that were written at the first prompt. */
function recordAfter(...beats) {
  const state = eventsOf(say('Add a cap'), ...beats).reduce((before, event) => step(before, event).state, INITIAL)
  const carry = { ...state.carry, notes: { seq: 1, atMs: 0, focus: 'Capping the cart.' } }
  return recordOf({ ...state, carry }, { id: 'a', transcript: '', place: PLACE, ...NOW })
}

test('the steps that the notes came too early for show what they added and found, and are synced without it', () => {
  const record = recordAfter(
    call('Grep', { pattern: 'limit' }, 'src/tax.ts:4: limit'),
    edit('src/cart.ts', 'keep()\nold()', 'keep()\nwarn("Cart is full")'),
  )
  const steps = under(handoffOf(record, NOW), "Claude's last steps")
  expect(steps).toContain('`Grep limit`\n  | src/tax.ts:4: limit\n- `Edit src/cart.ts`\n  | warn("Cart is full")')
  expect(JSON.stringify(portable(record))).not.toContain('Cart is full')
})

test('no secret is kept from an edit, from the middle of a key, or from what a command printed', () => {
  const pem = (body) => `-----BEGIN PRIVATE KEY-----\n${body.repeat(8)}\n-----END PRIVATE KEY-----`
  const record = recordAfter(
    edit('src/keys.ts', '', 'const apiKey = "q7Zr9XbT2mLw8KdP4"'),
    edit('server.key', pem('AAAAb3Nz'), pem('MIIEvQ1B')),
    ['vault read -field=value db', 'echo $DB', 'ls && echo $DB', 'grep DB .env | cut -d= -f2'].map((command) =>
      bash(command, 'plainhorsebattery'),
    ),
  )
  expect(JSON.stringify(record)).not.toMatch(/q7Zr9X|MIIEvQ|plainhorse/)
})

test.each([
  ['a.go', 'func (c *Cart) Total(tax int) int {', 'func (c *Cart) Total(tax int) int'],
  ['a.py', '    async def total(self):', 'async def total(self)'],
  ['a.py', 'MAX_ITEMS = 20', 'MAX_ITEMS = 20'],
  ['a.rs', 'pub(crate) fn total() -> u32 {', 'pub(crate) fn total() -> u32'],
  ['a.ts', 'export const MAX = 20', 'export const MAX = 20'],
  ['a.ex', '  test "caps the cart" do', 'test "caps the cart" do'],
])('%s: %s is a definition', (file, line, kept) => {
  const { files } = recordAfter(write(file, `${line}\n  const local = 1\n`)).facts
  expect(files[0].defined).toEqual([kept])
})

test('a definition that was taken away again, or was there before, is not listed', () => {
  const record = recordAfter(
    edit('src/cart.ts', 'function old() {', 'function first() {}\nfunction old() {'),
    edit('src/cart.ts', 'function first() {}', 'function second() {}'),
  )
  expect(under(handoffOf(record, NOW), 'Written by Claude')).toContain('- `cart.ts`: `function second() {}`\n')
})

test("a linter's finding is the error, however far it stands from the word that says it failed", () => {
  const output = ['cart.go:9:2: string `main` has 3 occurrences (goconst)', ...'abcde', 'ERROR task failed'].join('\n')
  const text = handoff(say('Lint'), bash('golangci-lint run', output, { isError: true }))
  expect(under(text, 'Failed attempts')).toContain('goconst')
})
