import { counted, inTokens } from '../../core/amounts.ts'
import { coldSavingOf, writePriceOf } from '../../core/handover/costs.ts'
import { OBSTACLES } from '../../core/handover/decide.ts'
import { isUnderWay, momentOf } from '../../core/handover/standing.ts'
import { usdPerToken } from '../../core/ledger/usage.ts'
import type { State } from '../../core/state.ts'
import type { Control } from '../control.ts'
import { span } from '../line.ts'
import { estimated } from './costs.ts'
import { type BandView, remark } from './remark.ts'

const notNow = (hotkey: string): Control => ({ id: 'not-now', label: 'Not now', hotkey, intent: { kind: 'put-off' } })

const mark = (text: string) => [span('◆ ', 'accent'), span(text)]

function coldCosts({ handover, ledger }: State): readonly string[] {
  const moment = momentOf(handover, ledger, 'break', handover.pace.repliedAtMs)
  const usd = (units: number) => estimated(units * usdPerToken(ledger.loops.main.model))
  const cost = usd(writePriceOf(moment) * moment.contextTokens)
  return [
    `going on costs ${cost} for ${inTokens(moment.contextTokens)} tokens`,
    `fresh saves ${usd(coldSavingOf(moment))}`,
  ]
}

/** A handover that is about to happen or under way, and a message that it still holds. */
export function handoverAhead(state: State, columns: number): BandView | undefined {
  const { phase, held } = state.handover
  const size = `${inTokens(state.ledger.loops.main.contextTokens)} tokens`
  if (phase.kind === 'countdown')
    return remark(mark(`Handover in ${phase.leftSeconds}s`), [size, 'typing stops it'], columns, [notNow('1')])
  if (phase.kind === 'preparing') return remark(mark('Writing notes for a handover'), [size], columns, [notNow('9')])
  if (isUnderWay(phase)) return remark(mark('Handing over'), [held.texts.length > 0 && 'your message follows'], columns)
  if (!held.isStuck) return undefined
  const send: Control = { id: 'redeliver', label: 'Send now', hotkey: '7', intent: { kind: 'redeliver' } }
  return remark(
    [span(`● ${counted(held.texts.length, 'message')} not yet sent`, 'warning')],
    ['goes out with your next'],
    columns,
    [send],
  )
}

/** What a handover has done, or offers. */
export function handoverOffer(state: State, columns: number): BandView | undefined {
  const { phase } = state.handover
  if (phase.kind === 'done') {
    const back: Control = { id: 'go-back', label: 'Go back', hotkey: '9', intent: { kind: 'undo' } }
    return remark(
      [span('✓ Fresh session', 'good')],
      [`${inTokens(phase.fromTokens)} tokens handed over`, 'Claude gets the record with your next message'],
      columns,
      [back],
    )
  }
  if (phase.kind === 'away')
    return remark(
      mark('Your next message starts a fresh session'),
      ['the cache is cold', ...coldCosts(state)],
      columns,
      [notNow('9')],
    )
  if (phase.kind !== 'offering') return undefined
  const take: Control = { id: 'start-fresh', label: 'Start fresh', hotkey: '7', intent: { kind: 'offer-taken' } }
  return remark(mark('The cache is cold'), coldCosts(state), columns, [take, notNow('9')])
}

export const handoverWait = ({ handover: { phase } }: State) =>
  phase.kind === 'postponed' && `handover waits: ${OBSTACLES[phase.obstacle]}`
