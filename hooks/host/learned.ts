import type { EngineInterface } from 'claude-code'
import { hasDraft } from '../core/rules/edits/edit.ts'
import { learnedFrom } from '../core/rules/learned.ts'
import { isEmpty, type Lesson } from '../core/rules/lesson.ts'
import { LearnedStore } from '../store/learned.ts'
import { openRuleFile } from './rule-file.ts'
import { answer, fault, machineOf, type Session } from './session.ts'

export async function learnedStoreOf(session: Session): Promise<LearnedStore> {
  const { disk, storeDir } = machineOf(session)
  if (!session.whereabouts) throw new Error('The session has not started.')
  return new LearnedStore(disk, storeDir, (await session.whereabouts.place).project)
}

/** The conversation whose tries were last taken up. From then on the State is ahead of the store. */
let takenUp = ''
let lastKept = ''

/** Reads what the project's sessions have taught, and looks whether each written rule is still in its file. */
export async function loadLearned($: EngineInterface, session: Session, id: string): Promise<void> {
  const { lessons, rulings, faults } = await (await learnedStoreOf(session)).load()
  for (const error of faults) fault($, session, 'reading what was learned', error)
  const looks = rulings.map(async (rule) => {
    if (rule.kind !== 'written') return []
    // The worktree that it was written in may be gone, and the rule merged into this one.
    const roots = [...new Set([rule.root, session.state.ledger.root])]
    const files = await Promise.all(roots.map((root) => openRuleFile($, root, rule.path)))
    return files.some(({ content }) => hasDraft(content, rule.draft)) ? [rule] : []
  })
  const inFiles = (await Promise.all(looks)).flat()
  const learned = learnedFrom(lessons, rulings, (rule) => inFiles.includes(rule))
  const tried = takenUp === id ? undefined : lessons.find((lesson) => lesson.session === id)?.tried
  takenUp = id
  if (tried?.length) lastKept = id
  await answer($, session, id, { kind: 'rules-learned', learned, tried })
}

/** Saves a lesson, unless it is empty or was saved as it is. */
export async function keepLesson(session: Session, id: string, lesson: Lesson): Promise<void> {
  const text = id + JSON.stringify(lesson)
  // A stumble can turn out to be none, which leaves an empty lesson to save over the earlier one.
  if (text === lastKept || (isEmpty(lesson) && !lastKept.startsWith(id))) return
  await (await learnedStoreOf(session)).keepLesson(id, { ...lesson, session: id })
  lastKept = text
}
