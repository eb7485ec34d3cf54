import type { EngineInterface } from 'claude-code'
import { Account } from '../core/judges/budget.ts'
import type { Books } from '../core/judges/judges.ts'
import { Spend } from '../core/spend.ts'
import { z } from '../libs.ts'
import { answer, fault, type Session } from './session.ts'

const KEY = 'books '
const MAX_CONVERSATIONS = 200

const KeptBooks = z.object({ account: Account, spend: Spend, sessionUsd: z.number() }) satisfies z.ZodMiniType<Books>

/** Takes up what longhaul had spent on conversation `id` before a reload or a resume. */
export async function readBooks($: EngineInterface, session: Session, id: string): Promise<void> {
  const parsed = z.optional(KeptBooks).safeParse(await $.store.get(KEY + id))
  if (!parsed.success) fault($, session, "reading longhaul's own cost", 'what was kept is damaged')
  await answer($, session, id, { kind: 'books-read', books: parsed.data })
  const keys = (await $.store.keys()).filter((key) => key.startsWith(KEY) && key !== KEY + id)
  for (const key of keys.slice(0, -MAX_CONVERSATIONS)) await $.store.delete(key)
}

export async function keepBooks($: EngineInterface, { id, state: { judges, spend, ledger } }: Session): Promise<void> {
  if (judges.phase !== 'live') return
  const books: Books = { account: judges.account, spend, sessionUsd: judges.account.earlierUsd + ledger.totals.usd }
  await $.store.set(KEY + id, books)
}
