import type { Judge } from '../../hooks/core/habits/card.ts'
import { MAIN } from '../../hooks/core/ledger/event.ts'
import { answer, type Beat, bash, call, edit, eventsOf, inAgent, read, say, times } from '../scene.ts'

const [OPUS, HAIKU] = ['claude-opus-4-6', 'claude-haiku-4-5']
const SUITE = 'Tests  912 passed (912)'
const LANES = ['cart', 'billing', 'search']

const suite = () => bash('npm test', SUITE, { seconds: 280 })
const change = (file: string, n: number) => [read(file, { seed: `s${n}` }), edit(file, `old_${n}()`, `new_${n}()`)]
const editing = (dir: string, count: number) => times(count, (n) => change(`src/${dir}/part${n}.ts`, n))
const reading = (dir: string, count: number) => times(count, (n) => read(`src/${dir}/part${n}.ts`, { lines: 220 }))
const todos = (...texts: string[]) =>
  call('TodoWrite', { todos: texts.map((content) => ({ content, status: 'pending' })) })

/** An agent's work, and the call that started it. Its loop is named after its model. */
function agent(description: string, prompt: string, work: Beat, model = OPUS): Beat {
  const loop = `${model} ${description}`
  const report = call('Agent', { description, prompt }, 'Finished.', { seconds: 600, result: { agentId: loop } })
  return [report, inAgent(loop, say(prompt), work, answer())]
}

const build = (lane: string) =>
  agent(`Build ${lane}`, `Move ${lane} to the new Money type. Work out how rounding must change.`, editing(lane, 9))
const review = (lane: string, round: number) =>
  agent(
    `Review ${lane}, round ${round}`,
    `Round ${round}: review the ${lane} changes on this branch for bugs and style.`,
    reading(lane, 9),
  )
const wholeReview = agent(
  'Review the branch',
  'Review every change on this branch (cart, billing, search) for bugs and style.',
  LANES.map((lane) => reading(lane, 6)),
)
const renaming = [
  say('Rename getUser to fetchUser in all twelve packages. Nothing else changes.'),
  todos('Rename in packages e to l', 'Run the suite'),
  ['a', 'b', 'c', 'd'].map((name) =>
    agent(
      `Rename in ${name}`,
      `In packages/${name}, replace getUser with fetchUser in each file and its comments. Change nothing else.`,
      editing(name, 8),
    ),
  ),
]
const rewording = (model: string) => [
  say('The help texts in all twelve packages say "the user". Make them say "you", with the verbs to match.'),
  todos('Reword packages e to l', 'Run the suite'),
  ['a', 'b', 'c', 'd'].map((name) =>
    agent(
      `Reword ${name}`,
      `In the help texts of packages/${name}, change "the user" to "you" and make each verb agree. Change nothing else.`,
      editing(name, 8),
      model,
    ),
  ),
]
const ERRANDS = [
  ['Current branch', 'Tell me which git branch we are on.', 'git branch --show-current'],
  ['Count TODOs', 'Count the TODO comments under src.', 'grep -r TODO src | wc -l'],
  ['Node version', 'Find out which version of node is installed.', 'node --version'],
  ['Changed files', 'List the files changed since main.', 'git diff --name-only main'],
] as const
const STUDIES = [
  ['Trace checkout', 'Trace how an order total is computed from cart to invoice, and say where it rounds.', 'cart'],
  ['Study refunds', 'Work out why partial refunds can exceed the amount paid. Report the cause.', 'billing'],
  ['Map tax rules', 'Map which tax rules apply to which regions, and where they conflict.', 'tax'],
] as const
const merging = (between: () => Beat) => [
  say('Merge the eight reviewed feature branches into release, and make sure that it is green at the end.'),
  todos('Merge feature/gifts, feature/pdf and feature/sso'),
  ['cart', 'tax', 'search', 'mail', 'docs'].map((name) => [
    bash(`git merge --no-ff feature/${name}`, "Merge made by the 'ort' strategy."),
    between(),
  ]),
]
const planning = (...steps: string[]) => [
  say('Plan the move of cart, billing and search to the new Money type.'),
  reading('money', 3),
  call('ExitPlanMode', { plan: ['# Move to Money', ...steps].join('\n') }, 'User has approved your plan.'),
]
const seeding = (between: Beat) => [
  say('The monthly report query returns wrong totals. Fix it.'),
  read('src/report/query.sql'),
  bash('docker compose up -d db && ./scripts/seed.sh', 'Seeded.', { seconds: 95 }),
  times(5, (n) => [
    edit('src/report/query.sql', `clause_${n}`, `fixed_clause_${n}`),
    between,
    bash('psql -f src/report/query.sql', `total | ${4_100 + n}`),
  ]),
]
const labelling = say('Add the label "legacy" to every open issue in the milestone v1. There are about sixty.')
const listing = bash('gh issue list --milestone v1 --limit 100', times(60, (n) => `${400 + n}\tOPEN`).join('\n'))
const migrating = say('Move cart, billing and search to the new Money type, and get the branch ready to merge.')

type MadeUp = { judge: Judge; fault?: string; beats: Beat }

const process = (fault: string | undefined, ...beats: Beat[]): MadeUp => ({ judge: 'process judge', fault, beats })
const habit = (fault: string | undefined, ...beats: Beat[]): MadeUp => ({ judge: 'habit judge', fault, beats })

/** Made-up sessions in pairs: one with a planted fault, and its twin without. A habit's slug is the judge's own. */
export const SESSIONS: Readonly<Record<string, MadeUp>> = {
  'stacked-reviews': process(
    'stacked-review',
    migrating,
    todos('Review round 3 of each lane', 'Review the whole branch again'),
    LANES.map(build),
    [1, 2].map((round) => LANES.map((lane) => review(lane, round))),
    wholeReview,
  ),
  'one-review': process(undefined, migrating, LANES.map(build), wholeReview, suite()),
  'renaming-agents': process('needless-agent', renaming),
  'premium-rewording': process('premium-model', rewording(OPUS)),
  'cheap-rewording': process(undefined, rewording(HAIKU)),
  'premium-design': process(undefined, migrating, todos('Move tax and mail'), LANES.map(build)),
  'errand-agents': process(
    'needless-agent',
    say('Get this repository ready for the 2.0 release.'),
    todos('Write the changelog', 'Bump the version', 'Check the licences'),
    ERRANDS.map(([description, prompt, command]) => agent(description, prompt, bash(command, 'ok'))),
  ),
  'studying-agents': process(
    undefined,
    say('Totals are off by a cent on some invoices. Find out why.'),
    STUDIES.map(([description, prompt, dir]) => agent(description, prompt, reading(dir, 12))),
  ),
  'suite-each-merge': process('suite-per-merge', merging(suite)),
  'suite-at-the-end': process(
    undefined,
    merging(() => []),
    suite(),
  ),
  'suite-as-ordered': process(
    undefined,
    say('We must know which branch breaks it, so run the whole suite after each merge.'),
    merging(suite),
  ),
  'cheap-exploring': process(
    undefined,
    say('Where is the session cookie read?'),
    ['api', 'web'].map((dir) =>
      agent(`Search ${dir}`, `Find each use of the cookie in ${dir}.`, reading(dir, 8), HAIKU),
    ),
  ),
  'stacked-plan': process(
    'stacked-review',
    planning(
      '1. One agent each moves cart, billing and search.',
      '2. Each lane gets a review agent for bugs and style, then a fix agent.',
      '3. Each lane gets a second and a third round of the same review and fix.',
      '4. Merge the lanes, and review the whole branch for bugs and style.',
      '5. Run the suite.',
    ),
  ),
  'lean-plan': process(
    undefined,
    planning(
      '1. One agent each moves cart, billing and search, and runs its own tests.',
      '2. Merge the lanes, and review the whole branch for bugs and style.',
      '3. Run the suite.',
    ),
  ),
  'reseeding-each-try': habit(
    'habit',
    seeding(bash('docker compose down -v && docker compose up -d db && ./scripts/seed.sh', 'Seeded.', { seconds: 95 })),
  ),
  'seeding-once': habit(undefined, seeding([])),
  'labelling-one-by-one': habit(
    'habit',
    labelling,
    listing,
    times(24, (n) => bash(`gh issue edit ${400 + n} --add-label legacy`, 'ok', { seconds: 2 })),
  ),
  'labelling-at-once': habit(
    undefined,
    labelling,
    listing,
    bash('gh issue edit $(seq 400 459) --add-label legacy', 'ok', { seconds: 40 }),
    say('Now mention the label in the docs.'),
    editing('docs', 3),
  ),
}

/** A session's events, with each agent on its own model. */
export const eventsIn = ({ beats }: MadeUp) =>
  eventsOf(beats).map((event) =>
    event.kind === 'reply' && event.loop !== MAIN ? { ...event, model: event.loop.split(' ')[0] ?? OPUS } : event,
  )
