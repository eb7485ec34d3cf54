import { defused } from '../quote.ts'

/** Lower is kept first. An `extra` is added only while the text is still small. */
export const RANK = { vital: 0, needed: 1, useful: 2, extra: 3 } as const

/** One way to write an entry. A fraction on the rank orders forms within it; a costly text is made only if there is room. */
export type Form = readonly [rank: number, text: string | (() => string)]

/** Its forms run from short to full. `count` is how many things it stands for, where not one. */
export type Entry = { forms: readonly Form[]; count?: number }

/** `noun` names its entries when some are left out; `dropped` were lost before rendering. */
export type Section = { title: string; entries: readonly Entry[]; noun?: string; dropped?: number }

export type Budget = { maxChars: number; smallChars: number }

export const entry = (...forms: readonly Form[]): Entry => ({ forms })

/** A fraction that ranks a list's newest entry first. */
export const byAge = (at: number, all: readonly unknown[]) => (all.length - at) / (all.length + 100)

const leftOutLine = (parts: readonly string[]) => (parts.length > 0 ? `Left out: ${parts.join(', ')}.` : '')

function choose(sections: readonly Section[], budget: Budget): ReadonlyMap<Entry, string> {
  const offers = sections
    .flatMap((section) =>
      section.entries.flatMap((each) => each.forms.map(([rank, wording]) => ({ section, each, rank, wording }))),
    )
    .sort((a, b) => a.rank - b.rank)
  const chosen = new Map<Entry, string>()
  const opened = new Set<Section>()
  let usedChars = 0
  for (const { section, each, rank, wording } of offers) {
    const roomChars = (rank < RANK.extra ? budget.maxChars : budget.smallChars) - usedChars
    if (roomChars <= 0) continue
    const text = typeof wording === 'string' ? wording : wording()
    const held = chosen.get(each)
    const gain = text.length - (held?.length ?? -1)
    const cost = gain + (opened.has(section) ? 0 : section.title.length + 2)
    if (text === '' || gain <= 0 || cost > roomChars) continue
    chosen.set(each, text)
    opened.add(section)
    usedChars += cost
  }
  return chosen
}

/** `sections` in their own order, filled by rank, then a count of what did not fit. Never over `maxChars`. */
export function assemble(sections: readonly Section[], { maxChars, smallChars }: Budget): string {
  const missing = (isChosen: (each: Entry) => boolean) =>
    leftOutLine(
      sections.flatMap(({ entries, noun, dropped = 0 }) => {
        const count = entries.reduce((sum, each) => sum + (isChosen(each) ? 0 : (each.count ?? 1)), dropped)
        return noun && count > 0 ? [`${noun} (${count})`] : []
      }),
    )
  const roomChars = maxChars - missing(() => false).length
  const chosen = choose(sections, { maxChars: roomChars, smallChars: Math.min(smallChars, roomChars) })
  const blocks = sections.map(({ title, entries }) => {
    const texts = entries.flatMap((each) => chosen.get(each) ?? [])
    return texts.length > 0 ? [title, ...texts].join('\n').trimStart() : ''
  })
  return defused([...blocks, missing((each) => chosen.has(each))].filter(Boolean).join('\n\n'))
}
