import { additionOf } from '../../core/rules/edits/edit.ts'
import { offersOf } from '../../core/rules/offers.ts'
import type { Preview } from '../../core/rules/preview.ts'
import { NO_OFFERS } from '../../core/rules/wish.ts'
import type { State } from '../../core/state.ts'
import { oneLine, printable } from '../../core/text.ts'
import { detailsOf, headingOf, placeOf, refusalOf } from './rules.ts'

const USAGE = '/saver write n [form] [text] shows a rule before it is written. Also: /saver try n, skip n, undo n.'

/** The reply to `/saver rules`. */
export function rulesText(state: State): string {
  const rules = offersOf(state).map((offer) => {
    const details = detailsOf(offer).map((line) => line.map(({ text }) => text).join(''))
    return `${offer.label}: ${oneLine(offer.text)}\n    ${details.join('\n    ') || 'on offer'}`
  })
  return rules.length === 0 ? NO_OFFERS : ['Rules', ...rules, '', USAGE].join('\n')
}

/** The reply that shows a rule. Its text is indented, so that nothing in it is taken for markup. */
export function previewText(preview: Preview): string {
  const { label, forms, draft } = preview
  const others = forms.filter((form) => form !== draft.form)
  return [
    `${headingOf(preview)}. ${placeOf(preview)}`,
    '',
    printable(additionOf(draft)).replace(/^/gm, '    '),
    '',
    refusalOf(preview) ?? `Nothing is written yet. /saver write ${label} writes exactly this.`,
    `/saver write ${label} <text> rewords it.${others.length > 0 ? ` Other forms: /saver write ${label} ${others.join('|')}` : ''}`,
  ].join('\n')
}
