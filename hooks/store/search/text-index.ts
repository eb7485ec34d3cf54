import { MiniSearch } from '../../libs.ts'
import { termsOf } from './terms.ts'

/** `title` is searched with the text; `weight` multiplies the score. */
export type Indexed = { id: string; title: string; text: string; weight: number }

/** `terms` are those of the query that the item holds. */
export type Hit<Item> = { item: Item; score: number; terms: readonly string[] }

const MAX_QUERY_TERMS = 32
/** A search takes as long as its terms are common, so past this many occurrences the commonest are left out. */
const MAX_POSTINGS = 12_000
const MAX_RERANKED = 200
const MIN_PREFIX_CHARS = 4
const LITERAL_BOOST = 1.5

class Engine extends MiniSearch<Indexed> {
  occurrences(term: string): number {
    return [...(this._index.get(term)?.values() ?? [])].reduce((sum, items) => sum + items.size, 0)
  }
}

/** What counts for more when found to the letter: the whole query, a quoted phrase, a path or a dotted name. */
function literalsOf(query: string): readonly string[] {
  const lower = query.toLowerCase()
  const quoted = [...lower.matchAll(/["`]([^"`]+)["`]/g)].map(([, inside = '']) => inside)
  return [...new Set([lower.trim(), ...quoted, ...lower.split(/[\s"`?,]+/).filter((word) => /\w[-./:]\w/.test(word))])]
}

/** Ranked search over items held in memory. */
export class TextIndex<Item extends Indexed> {
  private readonly items = new Map<string, Item>()
  private readonly engine = new Engine({ fields: ['title', 'text'], tokenize: termsOf, processTerm: (term) => term })

  get(id: string): Item | undefined {
    return this.items.get(id)
  }

  add(item: Item): void {
    this.engine.add(item)
    this.items.set(item.id, item)
  }

  remove(item: Item): void {
    this.engine.remove(item)
    this.items.delete(item.id)
  }

  /** The best matches first, at most 200. A term that no item holds is tried as a word's start, and as a typo. */
  search(query: string, isWanted: (item: Item) => boolean): readonly Hit<Item>[] {
    let postings = 0
    const terms = [...new Set(termsOf(query))]
      .slice(0, MAX_QUERY_TERMS)
      .map((term) => ({ term, count: this.engine.occurrences(term) }))
      .sort((a, b) => a.count - b.count)
      .filter(({ count }) => {
        const isRarest = postings === 0
        postings += count
        return isRarest || postings <= MAX_POSTINGS
      })
    const isUnknown = (term: string, index: number) => terms[index]?.count === 0 && term.length >= MIN_PREFIX_CHARS
    const results = this.engine.search(query, {
      tokenize: () => terms.map(({ term }) => term),
      prefix: isUnknown,
      fuzzy: (term, index) => (isUnknown(term, index) && /^\p{L}{6,}$/u.test(term) ? 1 : false),
      boostDocument: (id) => {
        const item = this.items.get(id)
        return item && isWanted(item) ? item.weight : 0
      },
    })
    const literals = literalsOf(query)
    return results
      .slice(0, MAX_RERANKED)
      .flatMap(({ id, score, terms }) => {
        const item = this.items.get(id)
        if (!item) return []
        const lower = `${item.title}\n${item.text}`.toLowerCase()
        return [{ item, terms, score: score * LITERAL_BOOST ** literals.filter((each) => lower.includes(each)).length }]
      })
      .sort((a, b) => b.score - a.score)
  }
}
