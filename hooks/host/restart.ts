import type { CommandRunResult, EngineInterface } from 'claude-code'
import { quotedSummary, recordIdIn, SUMMARY_FILE } from '../core/saves/summary-file.ts'
import { causeOf } from '../core/text.ts'
import { latestRecord } from '../store/lookup.ts'
import { hasPlainFile } from '../store/project-file.ts'
import { ageOf, shortIdOf } from '../view/record-texts.ts'
import { projectFiles } from './project-file.ts'
import { tellOwed } from './records.ts'
import { dispatch, machineOf, type Session, whereaboutsOf } from './session.ts'

/** Brings along the fixes, pins and lineage of the record that a summary names, if it is one of this project's. */
async function restoreNamedIn($: EngineInterface, session: Session, summary: string, project: string): Promise<void> {
  const id = recordIdIn(summary)
  if (id === undefined || id === session.id) return
  const record = await machineOf(session).store.load(id)
  if (record?.place.project === project) await dispatch($, session, { kind: 'restored', form: 'summary', record })
}

/** Gives Claude the summary file, or else the worktree's latest record, and then `prompt`. Rejects with neither. */
export async function restart(
  $: EngineInterface,
  session: Session,
  prompt: () => Promise<CommandRunResult>,
): Promise<CommandRunResult> {
  const place = await whereaboutsOf(session).place
  const path = `${place.dir}/${SUMMARY_FILE}`
  const summary = (await hasPlainFile(projectFiles($), path)) ? (await $.fs.read(path)).trim() : ''
  if (summary !== '') {
    const quoted = quotedSummary(summary)
    await restoreNamedIn($, session, summary, place.project).catch((error) =>
      $.ui.log(`Restarting from the file alone. ${causeOf(error)}`),
    )
    if (session.state.carry.owed?.form !== 'notice') await tellOwed($, session)
    await dispatch($, session, { kind: 'owed-told', text: quoted })
    return prompt()
  }
  const { record, problems } = await latestRecord(machineOf(session), place, session.id)
  for (const problem of problems) $.ui.log(causeOf(problem))
  if (!record) throw new Error(`Nothing to restart from: no ${SUMMARY_FILE}, and no earlier record in this worktree.`)
  $.ui.log(`No ${SUMMARY_FILE}: restarting from record ${shortIdOf(record)}, saved ${ageOf(record, Date.now())}.`)
  await dispatch($, session, { kind: 'restored', form: 'whole', record })
  return prompt()
}
