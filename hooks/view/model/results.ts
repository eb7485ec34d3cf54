import { counted } from '../../core/amounts.ts'
import type { SessionRecord } from '../../core/record/record.ts'
import { oneLine, phrase } from '../../core/text.ts'
import { ageOf, topicOf } from '../record-texts.ts'

/** One result of a search, as printable lines. */
export type ResultView = { title: string; facts: string; passage: string; command: string }

type Result = { record: SessionRecord; passage: string; others: number }

const MAX_TITLE_CHARS = 100
const MAX_FACT_CHARS = 60

export function resultViewOf({ record, passage, others }: Result, nowMs: number): ResultView {
  const { id, isNamed, git, place } = record
  const subject = topicOf(record) || id
  const title = phrase(subject, MAX_TITLE_CHARS)
  const about = [
    ageOf(record, nowMs),
    isNamed && subject !== id && id,
    place.project.split('/').slice(-2).join('/'),
    git?.branch,
    others > 0 && `${counted(others, 'more record')} of this work`,
  ]
  return {
    title,
    facts: about.flatMap((fact) => (fact ? [phrase(fact, MAX_FACT_CHARS)] : [])).join(' · '),
    passage: passage === title ? '' : passage,
    command: `/saver resume ${oneLine(id)}`,
  }
}

/** The results where there is no pane, each with the command that resumes it. */
export const resultsText = (views: readonly ResultView[]) =>
  views
    .map(({ title, facts, passage, command }, index) =>
      [`${index + 1}. ${title}`, facts, passage, command].filter((line) => line !== '').join('\n   '),
    )
    .join('\n\n')
