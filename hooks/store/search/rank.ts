import type { Copies } from '../copies.ts'
import type { RecordIndex } from './record-index.ts'
import type { Member } from './segment.ts'
import { termsOf } from './terms.ts'

/** `words` are the user's own, and `related` are a model's guesses at the record's. */
export type Query = { words: string; related?: readonly string[] }

/** `others` counts the matching records of the same lineage, which this one stands for. */
export type Ranked = { copies: Copies; score: number; others: number }

const MAX_TERMS = 96
const MIN_PREFIX_CHARS = 4
const RELATED_WEIGHT = 0.4
/** BM25's k1 and b. */
const [SATURATION, LENGTH_SHARE] = [4, 0.75]
/** The latest record of a lineage stands for it, unless an earlier one matches clearly better. */
const NEAR_BEST = 0.75

/** Each term of a query, with what it counts for. */
export function weightsOf({ words, related = [] }: Query): ReadonlyMap<string, number> {
  const weights = new Map(termsOf(words).map((term) => [term, 1]))
  for (const term of termsOf(related.join('\n'))) if (!weights.has(term)) weights.set(term, RELATED_WEIGHT)
  return new Map([...weights].slice(0, MAX_TERMS))
}

function scoresOf({ segments }: RecordIndex, wanted: ReadonlyMap<Member, Copies>, query: Query) {
  const meanLength = [...wanted.keys()].reduce((sum, { length }) => sum + length, 1) / wanted.size
  const scores = new Map<Member, number>()
  for (const [term, weight] of weightsOf(query)) {
    const counts = new Map<Member, number>()
    const count = (prefix: string) => {
      for (const segment of segments)
        segment.find(
          prefix,
          (member, more) => wanted.has(member) && counts.set(member, (counts.get(member) ?? 0) + more),
        )
    }
    count(`${term}\t`)
    if (counts.size === 0 && term.length >= MIN_PREFIX_CHARS) count(term)
    const rarity = Math.log(1 + (wanted.size - counts.size + 0.5) / (counts.size + 0.5))
    counts.forEach((times, member) => {
      const damping = SATURATION * (1 - LENGTH_SHARE + (LENGTH_SHARE * member.length) / meanLength)
      scores.set(member, (scores.get(member) ?? 0) + (weight * rarity * times) / (times + damping))
    })
  }
  return scores
}

/** The wanted records that match, by BM25, the best first and one for each lineage. */
export function rank(index: RecordIndex, query: Query, isWanted: (copies: Copies) => boolean): readonly Ranked[] {
  const wanted = new Map([...index.current].filter(([, copies]) => isWanted(copies)))
  const lineages = new Map<string, Ranked>()
  for (const [member, score] of [...scoresOf(index, wanted, query)].sort((a, b) => b[1] - a[1])) {
    const [copies, best] = [wanted.get(member), lineages.get(member.lineage)]
    if (!copies) continue
    if (!best) lineages.set(member.lineage, { copies, score, others: 0 })
    else {
      best.others++
      if (score >= NEAR_BEST * best.score && copies[0].savedAtMs > best.copies[0].savedAtMs) best.copies = copies
    }
  }
  return [...lineages.values()].sort((a, b) => b.score - a.score || b.copies[0].savedAtMs - a.copies[0].savedAtMs)
}
