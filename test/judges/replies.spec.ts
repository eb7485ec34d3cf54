import { readFile } from 'node:fs/promises'
import { expect, test } from 'vitest'
import { checked } from './bench.ts'
import { SESSIONS } from './sessions.ts'

// Each fixture is a model's reply to the exact prompt and digest of the made-up session of that name.
test.each(Object.entries(SESSIONS))(
  "a model's reply to %s passes the validator, with a card only for a planted fault",
  async (name, { fault }) => {
    const { bench, run } = checked(name)
    const verdict = bench.answer(
      run,
      await readFile(new URL(`../fixtures/judges/${name}.json`, import.meta.url), 'utf8'),
    )
    expect(verdict).toMatchObject({ kind: 'answered', drops: [] })
    const slugs = bench.state.habits.cards.filter(({ source }) => source).map(({ habit }) => habit)
    expect(slugs).toEqual(fault === undefined ? [] : [fault === 'habit' ? expect.any(String) : fault])
  },
)
