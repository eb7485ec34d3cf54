import { z } from '../../libs.ts'
import { MINUTE_MS } from '../amounts.ts'
import type { Fields } from '../fields.ts'
import {
  type Area,
  areaOf,
  choiceSetting,
  numberSetting,
  switchSetting,
  textSetting,
  tokensSetting,
} from '../setting-values.ts'

/** Below this, a fresh session is too close behind for a handover at a pause to be worth the disturbance. */
export const MIN_THRESHOLD_TOKENS = 130_000

const METHODS = ['internal-handoff', 'builtin-compact', 'external-command', 'none'] as const

export type Method = (typeof METHODS)[number]

export type HandoverSettings = {
  /** Unset, the moment is chosen by cost. */
  thresholdTokens: number | 'unset'
  countdownMs: number
  laterTokens: number
  minGapMs: number
  minGapTurns: number
  isDryRun: boolean
  method: Exclude<Method, 'none'>
  fallback: Method
  /** Never empty when the method or the fallback is `external-command`. */
  command: string
  handsOverWhenIdle: boolean
  compactsInTurn: boolean
}

export const DEFAULT_HANDOVER: HandoverSettings = {
  thresholdTokens: 'unset',
  countdownMs: 10_000,
  laterTokens: 25_000,
  minGapMs: 10 * MINUTE_MS,
  minGapTurns: 5,
  isDryRun: false,
  method: 'internal-handoff',
  fallback: 'builtin-compact',
  command: '',
  handsOverWhenIdle: true,
  compactsInTurn: false,
}

const HandoverOptions = z.object({
  // /config cannot empty a number again, so 0 stands for unset.
  threshold: tokensSetting(MIN_THRESHOLD_TOKENS, 0),
  countdown_seconds: numberSetting(0, 60, DEFAULT_HANDOVER.countdownMs / 1_000),
  later_tokens: tokensSetting(1_000, DEFAULT_HANDOVER.laterTokens),
  min_gap_minutes: numberSetting(0, 1_440, DEFAULT_HANDOVER.minGapMs / MINUTE_MS),
  min_gap_turns: numberSetting(0, 1_000, DEFAULT_HANDOVER.minGapTurns),
  dry_run: switchSetting(DEFAULT_HANDOVER.isDryRun),
  handoff_method: choiceSetting(METHODS, DEFAULT_HANDOVER.method),
  handoff_fallback: choiceSetting(METHODS, DEFAULT_HANDOVER.fallback),
  handoff_command: textSetting(DEFAULT_HANDOVER.command),
  idle_handoff: switchSetting(DEFAULT_HANDOVER.handsOverWhenIdle),
  in_turn: switchSetting(DEFAULT_HANDOVER.compactsInTurn),
})

export const handoverSettingsOf = (options: Fields): Area<HandoverSettings> =>
  areaOf(HandoverOptions, options, (values) => {
    if (values.handoff_method === 'none') return { kind: 'off' }
    const external = (['handoff_method', 'handoff_fallback'] as const).find((way) => values[way] === 'external-command')
    if (external && values.handoff_command === '')
      return { kind: 'refused', reason: `${external} is \`external-command\`, but handoff_command is empty.` }
    const settings: HandoverSettings = {
      thresholdTokens: values.threshold || 'unset',
      countdownMs: values.countdown_seconds * 1_000,
      laterTokens: values.later_tokens,
      minGapMs: values.min_gap_minutes * MINUTE_MS,
      minGapTurns: values.min_gap_turns,
      isDryRun: values.dry_run,
      method: values.handoff_method,
      fallback: values.handoff_fallback,
      command: values.handoff_command,
      handsOverWhenIdle: values.idle_handoff,
      compactsInTurn: values.in_turn,
    }
    return { kind: 'on', settings }
  })
