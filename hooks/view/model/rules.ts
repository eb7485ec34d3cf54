import { counted } from '../../core/amounts.ts'
import { FORM_NAMES } from '../../core/rules/draft.ts'
import { additionOf } from '../../core/rules/edits/edit.ts'
import type { Standing } from '../../core/rules/learned.ts'
import { type Offer, offersOf } from '../../core/rules/offers.ts'
import type { Pattern } from '../../core/rules/patterns.ts'
import type { Preview } from '../../core/rules/preview.ts'
import type { Wish } from '../../core/rules/rules.ts'
import type { State } from '../../core/state.ts'
import { oneLine, printable } from '../../core/text.ts'
import type { Control, Intent } from '../control.ts'
import { dotted, type Line, prose, type Span, span } from '../line.ts'
import { BOX, type Room, rowsOf } from './cards.ts'
import { inWords } from './costs.ts'

export type RuleView = { lead: Span; title: Line; details: readonly Line[]; controls: readonly Control[] }

/** `lines` are exactly what would be added. While the user rewords, `rewording` takes their place. */
export type PreviewView = {
  heading: string
  place: Line
  lines: readonly Line[]
  refusal: Line
  rewording?: { text: string; intentOf(text: string): Intent }
  controls: readonly Control[]
  /** Above a text that would push them out of sight. */
  controlsAt: 'top' | 'bottom'
}

/** `more` counts the rules that have no room. */
export type RulesView = { rules: readonly RuleView[]; more: Line; preview?: PreviewView }

const MAX_ROWS = 6
const REFUSAL_ROWS = 2

const wished = (wish: Wish): Intent => ({ kind: 'rule-wished', wish })

export const recurrenceOf = ({ sessions, cost }: Pick<Pattern, 'sessions' | 'cost'>): Line =>
  dotted([span(`in ${counted(sessions, 'session')}`, 'warning'), inWords(cost) !== '' && span(inWords(cost), 'faint')])

function standingOf({ path, isInFile, held, broken, draft }: Standing): Line {
  if (!isInFile) return [span(`no longer in ${oneLine(path)}`, 'warning')]
  return dotted([
    span(`in ${oneLine(path)}`, 'faint'),
    held + broken === 0 && draft.form !== 'permission' && span('no later occasion yet', 'faint'),
    held > 0 && span(`held in ${counted(held, 'session')}`, 'good'),
    broken > 0 && span(`broken in ${counted(broken, 'session')}`, 'bad'),
  ])
}

/** Where a rule stands; nothing for a fix that is only on offer. */
export function detailsOf({ status, written, pattern }: Offer): readonly Line[] {
  if (status === 'written') return written.map(standingOf)
  if (status === 'open') return pattern ? [recurrenceOf(pattern)] : []
  return [[span(status === 'tried' ? 'for this session only' : 'skipped', 'faint')]]
}

/** The first rule on offer has the key for Keep, and the latest that this session decided the key for Undo. */
function ruleViewOf(offer: Offer, keyed: { keep?: Offer; undo?: Offer }): RuleView {
  const { subject, label, status } = offer
  const control = (id: 'keep' | 'undo', name: string, verb: Wish['verb']): Control => ({
    id: `${id}-rule-${label}`,
    label: name,
    hotkey: keyed[id] === offer ? id.charAt(0) : undefined,
    intent: wished({ verb, subject }),
  })
  return {
    lead: status === 'written' ? span(`✓ ${label}`, 'good') : span(`+ ${label}`, 'accent'),
    title: prose(offer.text),
    details: detailsOf(offer),
    controls: [
      ...(status === 'written' ? [] : [control('keep', 'Keep…', 'show')]),
      ...(status === 'open' ? [] : [control('undo', 'Undo', 'undo')]),
    ],
  }
}

export const headingOf = ({ label, draft }: Preview) => `Rule ${label} as ${FORM_NAMES[draft.form]}`

export const placeOf = ({ draft: { form }, path }: Preview) =>
  form === 'permission'
    ? `Lets Claude run exactly this unasked, through permissions.allow in ${oneLine(path)}:`
    : `${form === 'claude-md' ? 'Adds to' : 'Creates'} ${oneLine(path)}:`

export const refusalOf = ({ path, refusal }: Preview) => refusal && `Cannot write ${oneLine(path)}: ${refusal}.`

function previewViewOf(preview: Preview, { columns, rows }: Room): PreviewView {
  const { subject, forms, draft, refusal, mode } = preview
  const turn = (to?: Preview): Intent => ({ kind: 'rule-previewed', preview: to })
  const control = (hotkey: string, label: string, intent: Intent) => ({ id: `rule-${hotkey}`, label, hotkey, intent })
  const view = { heading: headingOf(preview), place: [span(placeOf(preview), 'faint')] }
  if (mode === 'rewording') {
    const rewording = { text: preview.text, intentOf: (text: string) => wished({ verb: 'show', subject, text }) }
    const controls = [{ id: 'rule-cancel', label: 'Cancel', intent: turn({ ...preview, mode: 'reading' }) }]
    return { ...view, lines: [], refusal: [], rewording, controls, controlsAt: 'bottom' }
  }
  const form = forms[(forms.indexOf(draft.form) + 1) % forms.length]
  // No key here means anything in the list, so a key pressed twice decides no card.
  const controls = [
    ...(refusal ? [] : [control('y', 'Write', wished({ verb: 'write', subject }))]),
    control('t', 'Try', wished({ verb: 'try', subject })),
    control('s', 'Skip', wished({ verb: 'skip', subject })),
    control('r', 'Reword', turn({ ...preview, mode: 'rewording' })),
    ...(forms.length > 1 ? [control('o', 'Other form', wished({ verb: 'show', subject, form }))] : []),
    control('b', 'Back', turn()),
  ]
  const lines = printable(additionOf(draft))
    .split('\n')
    .map((line) => [span(line.replaceAll('\t', '  ') || ' ')])
  const height = [view.place, ...lines].reduce((sum, line) => sum + rowsOf(line, columns - BOX.columns), BOX.rows)
  const controlsAt = height + (refusal ? REFUSAL_ROWS : 0) < rows ? 'bottom' : 'top'
  return { ...view, lines, refusal: prose(refusalOf(preview) ?? '', 'bad'), controls, controlsAt }
}

export function rulesViewOf(state: State, room: Room): RulesView {
  const { preview, tried } = state.rules
  const offers = offersOf(state).filter(({ status }) => status !== 'skipped')
  const isWaiting = ({ status }: Offer) => Number(status !== 'written')
  const shown = offers.toSorted((a, b) => isWaiting(b) - isWaiting(a)).slice(0, MAX_ROWS)
  const keyed = {
    keep: shown.find(({ status }) => status === 'open') ?? shown.find(isWaiting),
    undo: shown.find(({ subject }) => subject === tried.rules.at(-1)?.subject),
  }
  return {
    rules: shown.map((offer) => ruleViewOf(offer, keyed)),
    more: offers.length > shown.length ? [span(`${offers.length - shown.length} more in /saver rules`, 'faint')] : [],
    preview: preview && previewViewOf(preview, room),
  }
}
