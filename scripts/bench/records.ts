import { MINUTE_MS } from '../../hooks/core/amounts.ts'
import { NO_FACTS } from '../../hooks/core/record/facts.ts'
import { FORMAT, NOTHING_SAVED, type Place, type SessionRecord } from '../../hooks/core/record/record.ts'

const SYLLABLES = [...'bcdfghlmnprstv'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel))
const VOCABULARY = 50_000
const DRAWS = 950

/** The made-up word of this rank. Like real ones, the commonest are the shortest. */
export const wordOf = (rank: number): string =>
  (rank < SYLLABLES.length ? '' : wordOf(Math.floor(rank / SYLLABLES.length))) + SYLLABLES[rank % SYLLABLES.length]

const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => wordOf(rank))

/** A made-up record of about 36 kB and 600 distinct words, like a long real session's. They follow Zipf's law. */
export function madeUpRecord(number: number, place: Place, nowMs: number): SessionRecord {
  let seed = number + 1
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647
    return seed / 2_147_483_647
  }
  const own = Array.from({ length: DRAWS }, () => WORDS[Math.floor(VOCABULARY ** random())])
  const word = () => own[Math.floor(DRAWS * random())]
  const text = (words: number) => Array.from({ length: words }, word).join(' ')
  const many = <Item>(length: number, item: (seq: number) => Item) => Array.from({ length }, (_, seq) => item(seq))
  const id = `session-${number}`
  return {
    format: FORMAT,
    id,
    isNamed: false,
    savedAtMs: nowMs - number * 30 * MINUTE_MS,
    sessions: [{ id, transcript: '' }],
    place,
    facts: {
      ...NO_FACTS,
      messages: many(14, (seq) => ({ seq, text: text(50), about: text(150), via: 'prompt', state: 'answered' })),
      said: { seq: 60, text: text(200) },
      plan: { seq: 1, text: text(600) },
      moves: many(60, (seq) => ({ seq, kind: seq % 3 === 0 ? 'said' : 'ok', text: text(seq % 3 === 0 ? 50 : 20) })),
      files: many(40, (seq) => ({ seq, path: `${place.dir}/src/${word()}/${word()}.ts`, editedSeq: seq })),
      failures: many(8, (seq) => ({ seq, call: text(10), error: text(60), tried: [] })),
    },
    saved: NOTHING_SAVED,
    cards: [],
  }
}
