import { z } from '../libs.ts'
import type { Fields } from './fields.ts'
import { type HandoverSettings, handoverSettingsOf } from './handover/settings.ts'
import { type Area, areaOf, choiceSetting, numberSetting, switchSetting, textSetting } from './setting-values.ts'

export type JudgeSettings = { model: string; budgetPercent: number }

/** What the user set in /config, by area. */
export type Settings = {
  handover: Area<HandoverSettings>
  judges: Area<JudgeSettings>
  afterClear: Area<'brief' | 'all'>
  sync: Area<{ remote: string }>
}

const JudgeOptions = z.object({
  judges: switchSetting(true),
  judge_model: textSetting('sonnet'),
  judge_budget_percent: numberSetting(0, 100, 1),
})
const ClearOptions = z.object({ after_clear: choiceSetting(['brief', 'all', 'none'], 'brief') })
const SyncOptions = z.object({ sync_remote: textSetting('') })

/** Reads the plugin's options, as the host hands them to `register`. Never throws. */
export const settingsOf = (options: Fields): Settings => ({
  handover: handoverSettingsOf(options),
  judges: areaOf(JudgeOptions, options, ({ judges, judge_model: model, judge_budget_percent: budgetPercent }) =>
    judges ? { kind: 'on', settings: { model, budgetPercent } } : { kind: 'off' },
  ),
  afterClear: areaOf(ClearOptions, options, ({ after_clear: settings }) =>
    settings === 'none' ? { kind: 'off' } : { kind: 'on', settings },
  ),
  sync: areaOf(SyncOptions, options, ({ sync_remote: remote }) =>
    remote === '' ? { kind: 'off' } : { kind: 'on', settings: { remote } },
  ),
})
