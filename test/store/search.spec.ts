import fc from 'fast-check'
import { expect, test } from 'vitest'
import { bestPassage, passagesOf } from '../../hooks/store/search/passages.ts'
import { termsOf } from '../../hooks/store/search/terms.ts'
import { TextIndex } from '../../hooks/store/search/text-index.ts'

const TEXTS = {
  path: 'edited src/billing/tax-rate.ts',
  decoy: 'the rate of tax in billing, src and ts',
  camel: 'parseHTTPHeader throws',
  snake: 'raise max_queue_depth',
  japanese: 'データベースの接続がタイムアウトしました',
  chinese: '我们决定使用缓存来解决问题',
  russian: 'Ошибка подключения',
  french: 'déploiement annulé',
  forms: 'retried the migrations',
  hash: 'at 3f786850e387550fdab836ed7e6dc881de23001b',
}

test.each([
  ['billing/tax-rate.ts', 'path'],
  ['http header', 'camel'],
  ['parsehttpheader', 'camel'],
  ['maxQueueDepth', 'snake'],
  ['タイムアウト', 'japanese'],
  ['缓存', 'chinese'],
  ['ошибка', 'russian'],
  ['deploiement', 'french'],
  ['retry migration', 'forms'],
  ['migraton', 'forms'],
  ['3f78685', 'hash'],
])('%s finds the %s text first', (query, wanted) => {
  const index = new TextIndex()
  for (const [id, text] of Object.entries(TEXTS)) index.add({ id, title: '', text, weight: 1 })

  expect(index.search(query, () => true)[0].item.id).toBe(wanted)
})

test('passages are bounded, well formed, and add up to the text', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', size: 'medium' }), fc.integer({ min: 2, max: 30 }), (text, maxChars) => {
      const passages = passagesOf(text, maxChars)
      expect(passages.join('')).toBe(text)
      expect(passages.filter((each) => each.length > maxChars || !each.isWellFormed())).toEqual([])
    }),
    { seed: 4 },
  )
})

test('the passage shown is the one around the match', () => {
  const filler = 'nothing here. '.repeat(100)

  expect(bestPassage(`${filler}port 8081. ${filler}`, termsOf('port'), 120)).toMatch(/^….{5,}port 8081\..{5,}…$/)
})
