import type { EngineInterface } from 'claude-code'
import { MAX_FIX_CHARS } from '../core/habits/habits.ts'
import { relativePath } from '../core/paths.ts'
import { FORM_NAMES, type Form, pathsOf } from '../core/rules/draft.ts'
import { type Edit, withoutDraft } from '../core/rules/edits/edit.ts'
import type { Written } from '../core/rules/learned.ts'
import { formsOf, type Offer } from '../core/rules/offers.ts'
import { isSeen, type Preview, planOf, wishedIn } from '../core/rules/preview.ts'
import type { Wish } from '../core/rules/rules.ts'
import { causeOf } from '../core/text.ts'
import { learnedStoreOf, loadLearned } from './learned.ts'
import { openRuleFile, type RuleFile, removeEmpty, replace } from './rule-file.ts'
import { answer, dispatch, type Session } from './session.ts'

type Order = Required<Pick<Wish, 'verb' | 'form'>>

/** The preview that is now open, or what was done. */
type Outcome = Preview | string

async function fileFor($: EngineInterface, root: string, form: Form, subject: string): Promise<RuleFile> {
  const [first, ...others] = pathsOf(form, subject)
  const file = await openRuleFile($, root, first)
  const isThere = ({ refusal, content }: RuleFile) => refusal !== undefined || content !== undefined
  if (isThere(file)) return file
  const files = await Promise.all(others.map((path) => openRuleFile($, root, path)))
  return files.find(isThere) ?? file
}

async function unskip(session: Session, subject: string): Promise<void> {
  const skipped = session.state.rules.learned.skipped.find((each) => each.subject === subject)
  if (skipped) await (await learnedStoreOf(session)).forget(skipped)
}

/** The way back is stored before the user's file is touched. */
async function write($: EngineInterface, session: Session, offer: Offer, file: RuleFile, edit: Edit): Promise<string> {
  const [{ subject, text, label, pattern }, { root, path }] = [offer, file]
  // Whichever rule leaves a file or a folder last removes what longhaul made for the first.
  const others = session.state.rules.learned.written.filter((rule) => rule.root === root && rule.isInFile)
  const folders = others.flatMap((rule) => rule.addedFolders).filter((folder) => path.startsWith(`${folder}/`))
  const rule: Written = {
    kind: 'written',
    subject,
    text,
    atMs: Date.now(),
    draft: edit.draft,
    root,
    path,
    added: [...new Set([...edit.added, ...others.flatMap((other) => (other.path === path ? other.added : []))])],
    addedFolders: [...new Set([...file.missingFolders, ...folders])],
    right: pattern?.kind === 'stumble' ? pattern.right : undefined,
  }
  const store = await learnedStoreOf(session)
  try {
    await store.keepRuling(rule)
    await replace($, file, edit.content)
  } catch (error) {
    await store.forget(rule)
    throw new Error(`Cannot write ${path}: ${causeOf(error)}.`)
  }
  await unskip(session, subject)
  // Claude Code reads these files when a context begins, so the running one is told.
  if (edit.draft.form !== 'permission') await dispatch($, session, { kind: 'rule-tried', rule: { subject, text } })
  return `Rule ${label} written to ${path}. /saver undo ${label} takes it out.`
}

async function showOrWrite(
  $: EngineInterface,
  session: Session,
  offer: Offer,
  { verb, form }: Order,
): Promise<Outcome> {
  const { ledger, rules } = session.state
  const forms = formsOf(offer, ledger)
  if (!forms.includes(form))
    throw new Error(`Rule ${offer.label} does not suit ${FORM_NAMES[form]}. Its forms are: ${forms.join(', ')}.`)
  const file = await fileFor($, ledger.root, form, offer.subject)
  const { preview, edit } = planOf(offer, form, file, ledger)
  return verb === 'write' && edit && isSeen(preview, rules.preview) ? write($, session, offer, file, edit) : preview
}

async function takeOut($: EngineInterface, session: Session, rule: Written): Promise<string> {
  const here = session.state.ledger.root
  const takenFrom: string[] = []
  for (const root of new Set([rule.root, here])) {
    if (!(await $.fs.exists(root))) continue
    const file = await openRuleFile($, root, rule.path)
    const path = root === here ? file.path : relativePath(here, `${root}/${file.path}`)
    try {
      if (file.refusal) throw new Error(file.refusal)
      const content = withoutDraft(file.content, rule.draft, rule.added)
      if (content === file.content) continue
      await replace($, file, content)
    } catch (error) {
      throw new Error(`Cannot take the rule out of ${path}: ${causeOf(error)}.`)
    }
    await removeEmpty($, root, rule.addedFolders)
    takenFrom.push(path)
  }
  await (await learnedStoreOf(session)).forget(rule)
  if (takenFrom.length > 0) return `taken out of ${takenFrom.join(' and ')}.`
  return `is no longer in ${rule.path} as it was written. No file changed.`
}

async function undo($: EngineInterface, session: Session, { subject, label, status, written }: Offer): Promise<string> {
  if (status === 'open')
    throw new Error(`Rule ${label} was not written, tried or skipped, so there is nothing to undo.`)
  const latest = written.at(-1)
  const outcome = latest ? await takeOut($, session, latest) : 'is on offer again.'
  await unskip(session, subject)
  if (written.length <= 1) await dispatch($, session, { kind: 'rule-dropped', subject })
  return `Rule ${label} ${outcome}`
}

async function decide($: EngineInterface, session: Session, offer: Offer, order: Order): Promise<Outcome> {
  const { subject, text, label, status } = offer
  if (order.verb === 'show' || order.verb === 'write') return showOrWrite($, session, offer, order)
  if (order.verb === 'undo') return undo($, session, offer)
  if (status === 'written') throw new Error(`Rule ${label} is written. /saver undo ${label} takes it out.`)
  if (order.verb === 'try') {
    await dispatch($, session, { kind: 'rule-tried', rule: { subject, text } })
    return `Rule ${label} holds for this session only: ${text}`
  }
  await (await learnedStoreOf(session)).keepRuling({ kind: 'skipped', subject, text, atMs: Date.now() })
  await dispatch($, session, { kind: 'rule-dropped', subject })
  return `Rule ${label} skipped. /saver undo ${label} offers it again.`
}

/** Carries out a wish. Rejects with a refusal. */
export async function grant($: EngineInterface, session: Session, wish: Wish): Promise<Outcome> {
  const [id, wished] = [session.id, wishedIn(session.state, wish)]
  if (!wished) throw new Error('That rule is no longer on offer.')
  if ((wish.text?.length ?? 0) > MAX_FIX_CHARS) throw new Error(`A rule holds at most ${MAX_FIX_CHARS} characters.`)
  const outcome = await decide($, session, wished.offer, { verb: wish.verb, form: wished.form })
  const preview = typeof outcome === 'string' ? undefined : outcome
  if (!preview) await loadLearned($, session, id)
  await answer($, session, id, { kind: 'rule-previewed', preview })
  return outcome
}
