import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cell, cellsOf, cut } from '../../hooks/view/cells.ts'

test.each([
  ['plain', 5],
  ['日本語.ts', 9],
  ['👩‍👩‍👧', 2],
  ['🇯🇵', 2],
  ['❤️', 2],
  ['e\u0301', 1],
  ['✓ 5× · …', 8],
])('%s fills %i cells', (text, cells) => expect(cellsOf(text)).toBe(cells))

test('a cut falls between whole characters and drops colour codes', () => {
  expect(cut('日本語のパス', 6)).toBe('日本…')
  expect(cut('ab👩‍👩‍👧cd', 4)).toBe('ab…')
  expect(cut('\x1b[31mred\x1b[0m\r\nnext', 20)).toBe('red next')
  expect(cut('anything', 0)).toBe('')
})

test('a cell is well formed, printable and exactly as wide as asked', () => {
  const piece = fc.constantFrom('a', ' ', '語', '😀', '👩‍👩‍👧', '\ud83d', '\x1b[1;32m', '\t', '\n', 'é', '🇯🇵')
  fc.assert(
    fc.property(
      fc.string({ unit: piece, maxLength: 60, size: 'max' }),
      fc.integer({ min: 0, max: 80 }),
      (text, cells) => {
        const drawn = cell(text, cells)
        expect(cellsOf(drawn)).toBe(cells)
        expect(drawn).not.toMatch(/[\p{Control}\p{Surrogate}]/u)
      },
    ),
    { seed: 1 },
  )
})
