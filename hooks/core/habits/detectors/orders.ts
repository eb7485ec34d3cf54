import { appended } from '../../bounded.ts'
import type { Call } from '../../ledger/call.ts'
import type { Ledger } from '../../ledger/ledger.ts'
import { loopOf } from '../../ledger/loop.ts'
import { baseName } from '../../paths.ts'
import { speaksOfCommit } from './commits.ts'
import { stepsIn } from './steps.ts'

/** The sentences in which the user or CLAUDE.md says to do something every time, and the texts last searched. */
export type Orders = { asked: string; instructions: string; spoken: readonly string[]; written: readonly string[] }

export const NO_ORDERS: Orders = { asked: '', instructions: '', spoken: [], written: [] }

const MAX_ORDERS = 60
const MAX_SENTENCE_CHARS = 400
const SENTENCE_END = /\n|[.!?]\s|[。！？]/
const EVERY_TIME =
  /\b(?:every|each|always|whenever|after (?:any|making|changes)|at a time|one by one|chaque|toujours|cada|siempre|sempre|ogni|jede[mnrs]?|immer|elke|altijd|zawsze)\b|każd|кажд|всегда|毎|たびに|必ず|每|总是|마다|항상/i
const SEVERAL_TIMES =
  /\b(?:times|twice|repeatedly|until|flak[iy]\w{0,4}|fois|veces|vezes|volte|keer|razy|(?:zwei|drei|vier|fünf|zehn|mehr|\d{1,3}[ -]?)mals?|\d{1,3}x)\b| раза?(?![а-я])|[\d三五何数] ?[回次遍번]/i
const FORBIDS = /^\W{0,6}(?:never|do not|don't|avoid|stop)\b|\b(?:nicht|nie|jamais|nunca)\b|不要/i
const TESTS = /\btest|suite|prueba|тест|テスト|测试|測試|테스트/i
const RUN =
  /\b(?:re-?)?run\b|lance|ex[eé]cut|ejecut|\bcorre|\brod[ae]|esegu|führ|lauf|draai|uruch|запус|гон|実行|走|[运運]行|跑|실행|돌려/i

/** An order about committing, or against doing something, asks for no repetition. */
const ordersIn = (text: string, when: RegExp) =>
  text
    .split(SENTENCE_END)
    .filter(
      (each) => each.length <= MAX_SENTENCE_CHARS && when.test(each) && !FORBIDS.test(each) && !speaksOfCommit(each),
    )
    .slice(0, MAX_ORDERS)

export function ordersAfter(orders: Orders, { instructions, loops }: Ledger): Orders {
  const { asked } = loops.main
  if (asked === orders.asked && instructions === orders.instructions) return orders
  return {
    asked,
    instructions,
    spoken: asked === orders.asked ? orders.spoken : appended(orders.spoken, ordersIn(asked, EVERY_TIME), MAX_ORDERS),
    written: instructions === orders.instructions ? orders.written : ordersIn(instructions, EVERY_TIME),
  }
}

/** The standing orders, and whatever the prompt that `call` works on asks to have repeated. */
export function ordersFor(call: Call, { spoken, written }: Orders, { loops }: Ledger): readonly string[] {
  const { asked } = loopOf(loops, call.loop)
  return [...spoken, ...written, ...ordersIn(asked, EVERY_TIME), ...ordersIn(asked, SEVERAL_TIMES)]
}

export const namesCommand = (order: string, call: Call) => stepsIn(call).some(({ text }) => order.includes(text))

export const asksForTests = (order: string, call: Call) =>
  namesCommand(order, call) || (TESTS.test(order) && RUN.test(order))

export const asksForRepeats = (order: string) => SEVERAL_TIMES.test(order)

/** Whether the prompt that a call works on names a file, which is so in any language. */
export const isNamedInPrompt = (path: string, call: Call, { loops }: Ledger) =>
  loopOf(loops, call.loop).asked.includes(baseName(path))
