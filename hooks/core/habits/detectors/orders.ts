import { appended } from '../../bounded.ts'
import type { Call } from '../../ledger/call.ts'
import type { Ledger } from '../../ledger/ledger.ts'
import { loopOf } from '../../ledger/loop.ts'
import { baseName } from '../../paths.ts'
import { stepsIn } from './steps.ts'

/** The sentences in which the user or CLAUDE.md asks for something to be done repeatedly, and the texts last read. */
export type Orders = { asked: string; instructions: string; spoken: readonly string[]; written: readonly string[] }

export const NO_ORDERS: Orders = { asked: '', instructions: '', spoken: [], written: [] }

const MAX_ORDERS = 40
const MAX_SENTENCE_CHARS = 400
const SENTENCE_END = /\n|[.!?]\s|[。！？]/
const REPEATEDLY =
  /\b(?:every|each|always|after any|times|twice|repeatedly|flak\w+|one (?:at a time|by one)|chaque|toujours|fois|cada|siempre|sempre|veces|vezes|ogni|volte|jede[mnrs]?|immer|\w{0,6}mal|elke|altijd|każd\w+|zawsze)\b|кажд|всегда|раз[а ]|毎|たびに|必ず|\d回|每|总是|次|마다|항상|\d번/i
/** An order about committing, or against doing something, asks for no repetition. */
const BESIDE_THE_POINT =
  /commit|push|\bPRs?\b|\b(?:never|not|don't|avoid|stop|nicht|nie|pas|jamais|nunca)\b|コミット|提交|коммит|커밋|不要/i

/** Tests, as a word in several languages. */
export const TESTS = /\btest|suite|prueba|тест|テスト|测试|測試|테스트/i

const ordersIn = (text: string) =>
  text
    .split(SENTENCE_END)
    .filter((each) => each.length <= MAX_SENTENCE_CHARS && REPEATEDLY.test(each) && !BESIDE_THE_POINT.test(each))
    .slice(0, MAX_ORDERS)

export function ordersAfter(orders: Orders, { instructions, loops }: Ledger): Orders {
  const { asked } = loops.main
  if (asked === orders.asked && instructions === orders.instructions) return orders
  return {
    asked,
    instructions,
    spoken: asked === orders.asked ? orders.spoken : appended(orders.spoken, ordersIn(asked), MAX_ORDERS),
    written: instructions === orders.instructions ? orders.written : ordersIn(instructions),
  }
}

/** Whether a standing order names one of the call's commands, or speaks of the habit's `topic`. */
export const isOrdered = (call: Call, topic: RegExp | undefined, { spoken, written }: Orders) =>
  [...spoken, ...written].some(
    (order) => topic?.test(order) || stepsIn(call).some(({ text }) => text.includes(' ') && order.includes(text)),
  )

/** Whether the prompt that a call works on names a file, which is so in any language. */
export const isNamedInPrompt = (path: string, call: Call, { loops }: Ledger) =>
  loopOf(loops, call.loop).asked.includes(baseName(path))
