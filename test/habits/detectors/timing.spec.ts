import { expect, test } from 'vitest'
import { INITIAL } from '../../../hooks/core/state.ts'
import { step } from '../../../hooks/core/step.ts'
import { bash, eventsOf } from '../../scene.ts'

test.each(['git add -A && git commit -m x', 'chmod +x run.sh', 'git checkout main'])(
  'ten minutes ahead of the result of `%s` in a transcript are a wait, not work',
  (command) => {
    const recorded = eventsOf(bash(command, '', { seconds: 590 })).map((event) => ({ ...event, ranMs: undefined }))
    const { ledger } = recorded.reduce((state, event) => step(state, event).state, INITIAL)
    expect(ledger.calls[0].workedMs).toBe(1_000)
  },
)
