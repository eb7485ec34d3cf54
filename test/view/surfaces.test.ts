// Runs inside Claude Code, which checks each drawing against its surface's rules; surfaces.spec.ts starts it.
import { expect, test } from 'claude-code/testing'

const site = { bodyColumns: 80, scroll: { offset: 0, bodyRows: 40 }, view: {} }
const band = (surface, hasSurvey = false) => ({
  plugin: 'longhaul',
  surface,
  component: 'AbovePrompt',
  props: { ...site, hasSurvey, isCollapsed: false, isWorking: false, maxRows: 10 },
})
const pane = (surface) => ({
  plugin: 'longhaul',
  surface,
  component: 'Pane',
  requestId: 'longhaul',
  props: { ...site, title: 'longhaul', isFocused: true, placement: 'dock' },
})

test('the band yields to a survey, and nothing is drawn on mobile', async ($, on) => {
  on('ui.render', (engine, e) => engine.ui.resolve(e).Text({ children: 'left to others' }))
  const shows = async (target, text) => (await (await $.ui.mount(target)).find({ type: 'Text', text })) !== undefined
  expect(await shows(band('desktop'), /longhaul/)).toBe(true)
  for (const target of [band('terminal', true), band('mobile'), pane('mobile')])
    expect(await shows(target, /left to others/)).toBe(true)
})

test('a card is opened, reworded and withdrawn on the desktop', async ($, on) => {
  on('session.id', () => ({ value: '' }))
  on('session.root', () => ({ value: '/shop' }))
  on('session.info', () => ({ value: { transcriptPath: '' } }))
  on('ui.open', () => ({ value: { isPlaced: true } }))
  on('ui.focus', { plugin: '*' }, () => ({}))
  await $.command.run({ command: 'saver', args: 'demo' })
  const ui = await $.ui.mount(pane('desktop'))
  await ui.press({ key: 'calls-2' })
  expect(await ui.find({ type: 'Text', text: /not waste/ })).toBeDefined()
  await ui.press({ key: 'reword-2' })
  await ui.input({ key: 'rewording', text: 'Only the cart tests' })
  expect(await ui.find({ type: 'Text', text: /Only the cart tests/ })).toBeDefined()
  await ui.press({ key: 'withdraw-2' })
  expect(await ui.find({ type: 'Text', text: /Ignored: Claude keeps running/ })).toBeDefined()
})
