import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { DEFAULT_HANDOVER } from '../../hooks/core/handover/settings.ts'
import { tokensIn } from '../../hooks/core/setting-values.ts'
import { settingsOf } from '../../hooks/core/settings.ts'

const { userConfig } = JSON.parse(readFileSync(new URL('../../.claude-plugin/plugin.json', import.meta.url), 'utf8'))
const declared = (valueFor) =>
  Object.fromEntries(Object.entries(userConfig).map(([name, field]) => [name, valueFor(field)]))

test('missing, empty and declared defaults all give the same settings', () => {
  const defaults = {
    handover: { kind: 'on', settings: DEFAULT_HANDOVER },
    judges: { kind: 'on', settings: { model: 'sonnet', budgetPercent: 1 } },
    afterClear: { kind: 'on', settings: 'brief' },
    sync: { kind: 'off' },
  }
  expect(settingsOf({})).toEqual(defaults)
  expect(settingsOf(declared(() => ' '))).toEqual(defaults)
  expect(settingsOf(declared((field) => field.default ?? ''))).toEqual(defaults)
})

test('every declared setting is read, and none has a limit for the host to enforce', () => {
  for (const [name, { type, title, description, default: _, ...limits }] of Object.entries(userConfig)) {
    expect(limits).toEqual({})
    expect(JSON.stringify(settingsOf({ [name]: ['odd'] }))).toContain(`${name} is \`odd\`, but must be`)
  }
})

test.each([150_000, '150k', '150K', '150 k', '150,000', '150_000', ' 150000 ', '0.15M'])('%j is 150k', (threshold) => {
  expect(settingsOf({ threshold }).handover.settings.thresholdTokens).toBe(150_000)
})

test.each(['', 'k', '-5k', '1,50', '150.000', '1e5', '50kb', '9'.repeat(400)])('%j is no amount of tokens', (text) => {
  expect(tokensIn(text)).toBeUndefined()
})

test.each([
  [{ threshold: 100_000 }, 'threshold is `100000`, but must be a whole number of tokens, at least 130000.'],
  [{ threshold: 'lots' }, 'threshold is `lots`, but must be a whole number of tokens, at least 130000.'],
  [{ countdown_seconds: 61 }, 'countdown_seconds is `61`, but must be a number from 0 to 60.'],
  [{ handoff_fallback: 'external-command' }, 'handoff_fallback is `external-command`, but handoff_command is empty.'],
  [
    { min_gap_turns: -1, handoff_method: 'magic' },
    'min_gap_turns is `-1`, but must be a number from 0 to 1000. handoff_method is `magic`, but must be one of internal-handoff, builtin-compact, external-command, none.',
  ],
])('%j switches off handovers alone, with the reason', (options, reason) => {
  expect(settingsOf(options)).toEqual({ ...settingsOf({}), handover: { kind: 'refused', reason } })
})

test('a bad budget switches off the judges alone', () => {
  const reason = 'judge_budget_percent is `200`, but must be a number from 0 to 100.'
  expect(settingsOf({ judge_budget_percent: 200 })).toEqual({ ...settingsOf({}), judges: { kind: 'refused', reason } })
})

test('zero is a value, choices ignore case, and each area can be switched', () => {
  const options = { countdown_seconds: 0, handoff_fallback: ' None ', judges: false, after_clear: 'none' }
  expect(settingsOf({ ...options, sync_remote: ' /srv/notes.git ' })).toEqual({
    handover: { kind: 'on', settings: { ...DEFAULT_HANDOVER, countdownMs: 0, fallback: 'none' } },
    judges: { kind: 'off' },
    afterClear: { kind: 'off' },
    sync: { kind: 'on', settings: { remote: '/srv/notes.git' } },
  })
  expect(settingsOf({ handoff_method: 'none' }).handover).toEqual({ kind: 'off' })
})
