const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`
const RUNS = new RegExp(`([${UNSPACED}]+)|[^${UNSPACED}]+`, 'gu')
const WORDS = /[\p{L}\p{N}\p{M}_]+/gu
const ASCII_WORDS = /\w+/g
const NOT_ASCII = /[^\0-\x7f]/
const COMPOUND = /_|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/
const SEAM = /_+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/
const HAN = /\p{sc=Han}/u
const ACCENTS = /[\u0300-\u036f]/g
const HASH = /^(?=.*\d)[\da-f]{8,}$/
const SHORT_HASH_CHARS = 7
/** Longer runs are encoded data, which nobody searches for. */
const MAX_WORD_CHARS = 64

const FILLER: ReadonlySet<string> = new Set(
  `a about an and are as at be been but by can did do does for from had has have how i if in into is it its me my of on
  or our s so t that the their them then there these they this to was we were what when where which who why will with
  would you your`.split(/\s+/),
)

/** Brings the regular forms of an English word together: `retry`, `retries` and `retried`. */
function stem(word: string): string {
  if (word.length < 4 || !/^[a-z]+$/.test(word)) return word
  const root = word.replace(/(?<=..)ie[sd]$/, 'y').replace(/(?<=...)(?:ings?|ed|(?<![su])s)$/, '')
  return root.replace(/(?<=...)e$/, '').replace(/(?<=..)([^aeiou])\1$/, '$1')
}

function addWord(terms: string[], word: string): void {
  if (word.length > MAX_WORD_CHARS) return
  const lower = word.toLowerCase()
  if (COMPOUND.test(word)) {
    const parts = word.split(SEAM).filter((part) => part !== '')
    if (parts.length > 1) terms.push(stem(lower.replaceAll('_', '')))
    for (const part of parts) addWord(terms, part.toLowerCase())
  } else if (!FILLER.has(lower)) {
    terms.push(stem(lower))
    if (HASH.test(lower)) terms.push(lower.slice(0, SHORT_HASH_CHARS))
  }
}

/** With no spaces to go by, each pair of neighbours is a term, and so is each Han character. */
function addUnspaced(terms: string[], run: string): void {
  const letters = [...run]
  letters.forEach((letter, index) => {
    if (index > 0) terms.push(letters[index - 1] + letter)
    if (letters.length === 1 || HAN.test(letter)) terms.push(letter)
  })
}

/** What `text` is found by, and what a query asks for. A path gives its names; an identifier, itself and its parts. */
export function termsOf(text: string): string[] {
  const terms: string[] = []
  if (!NOT_ASCII.test(text)) {
    for (const word of text.match(ASCII_WORDS) ?? []) addWord(terms, word)
    return terms
  }
  for (const word of text.normalize('NFKD').replace(ACCENTS, '').normalize().match(WORDS) ?? []) {
    if (!NOT_ASCII.test(word)) addWord(terms, word)
    else for (const [run, unspaced] of word.matchAll(RUNS)) (unspaced ? addUnspaced : addWord)(terms, run)
  }
  return terms
}
