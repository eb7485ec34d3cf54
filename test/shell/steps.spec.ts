import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { stepsOf } from '../../hooks/core/ledger/shell/steps.ts'

const steps = (command) => stepsOf(command, '/repo')
const labelOf = (step) =>
  step.role === 'check'
    ? `${step.isWhole ? 'whole' : 'part'} ${step.check}`
    : step.of
      ? `install ${step.of}`
      : step.role
const rowsOf = (table) =>
  Object.entries(table).flatMap(([label, lines]) => lines.split(/ ; |\n\s*/).map((line) => [line, label]))

describe('what a command is for', () => {
  it.each(
    rowsOf({
      'whole test': `npm test ; npm run test:ci ; pnpm -r test ; yarn jest --ci ; npx vitest run --reporter dot ; bun test ; node --test
        uv run --with x pytest -x -n 4 tests/ ; python3.12 -m pytest ; python manage.py test ; go test -race -count=1 -timeout 90s ./...
        cargo +nightly test --workspace ; cargo nextest run ; ./gradlew clean test ; mvn -q verify ; dotnet test -c Release
        bundle exec rspec ; bin/rails test ; vendor/bin/phpunit ; php artisan test ; mix test ; swift test ; flutter test ; ctest -j 8
        stack test ; zig build test ; bazel test //... ; make -j 4 test ; just test ; mise run test ; turbo run test ; rake spec
        docker compose exec -T web pytest ; timeout 60 env CI=1 npm test ; bash -lc "npm test" ; mise exec node@22 -- npm test`,
      'part test': `npm test -- tax ; npm run test:auth ; pnpm --filter api test ; yarn workspace api test ; npm test -w api
        vitest run a.spec.ts ; jest -t rounds ; pytest -k tax ; pytest tests/a.py::b ; go test ./tax ; go test ./... -run Tax
        cargo test -p tax ; cargo test --release tax ; ./gradlew :app:test ; gradle test --tests Tax ; mvn test -Dtest=Tax
        dotnet test --filter Tax ; rspec spec/a_spec.rb:3 ; bazel test //tax:all ; make test PKG=tax ; nx test api`,
      'whole lint':
        'eslint . ; ruff check ; cargo clippy -- -D warnings ; gofmt -l . ; black --check . ; npm run format:check',
      'whole typecheck': 'node_modules/.bin/tsc --noEmit -p tsconfig.json ; mypy src ; cargo check ; pnpm check-types',
      'whole build': 'make ; go build ./... ; npm run build ; cargo build --release ; ./gradlew build -x test',
      'install declared':
        'npm ci ; yarn ; pnpm i --frozen-lockfile ; pip install -r dev.txt ; uv sync ; bundle install',
      'install added': 'npm i -D zod ; uv add httpx ; go get example.org/x ; python -m pip install rich',
      'install project':
        'pip install -e . ; uv tool install . --reinstall ; cargo install --path . ; mvn clean install',
      read: 'cat a ; head -n 5 a ; sed -n 1,9p a',
      look: 'git -c a=b --no-pager log ; rg "npm test" ; gh api repos/a/b ; curl https://example.org ; pytest --help ; command -v go',
      status: 'gh run view 1 ; gh pr checks ; curl -s localhost:3000/up ; docker compose logs web',
      wait: 'gh run watch 1 ; gh pr checks --watch ; tail -f log ; until test -f a; do sleep 1; done',
      serve: 'npm run dev ; npm run test:watch ; tsc --watch ; python -m http.server',
      commit: 'git commit -am "npm test passes"',
      publish: `git push ; gh -R a/b pr create ; glab mr merge ; gh api repos/a/b/issues -f title=x ; npm publish ; npm run deploy
        curl -XPOST https://example.org ; kubectl -n a apply -f b ; terraform apply ; cat note | gh pr comment 1 -F -`,
      other:
        './deploy.sh ; git push --dry-run ; curl -d a=1 localhost:80 ; npm run lint:fix ; pytest --collect-only ; constructor',
    }),
  )('reads `%s` as %s', (command, label) => expect(steps(command).map(labelOf)).toEqual([label]))

  it.each([
    ['uv run pytest -x', 'uv run pytest <file>'],
    ['npm test', 'npm test -- <file>'],
    ['go test ./...', 'go test ./<package>'],
    ['./gradlew test', './gradlew test --tests <class>'],
  ])('narrows `%s` to `%s`', (command, narrower) => expect(steps(command)).toMatchObject([{ narrower }]))

  it('adds up a sleep', () => expect(steps('sleep 1m 0.5')).toMatchObject([{ role: 'sleep', ms: 60_500 }]))
})

describe('where and how it ran', () => {
  it.each([
    'npm run test 2>&1 | tail -5',
    'cd /repo && time npm "test"',
    'set -e\r\necho ---; NO_COLOR=1 timeout 9 npm t > /dev/null || true',
    'cd a; npm --prefix .. test',
    '(cd a); pushd b; popd; npm test',
  ])('sees the same run in %j', (command) => expect(steps(command)).toMatchObject([{ text: 'npm test', dir: '/repo' }]))

  it('keeps an environment that changes the meaning', () => {
    expect(steps('export A=1; B=2 make -C lib test')).toMatchObject([{ text: 'A=1 B=2 make test', dir: '/repo/lib' }])
  })

  it.each([
    ['make | tail', true],
    ['make > log', true],
    ['make 2>&1 | tee log', false],
    ['make 2>/dev/null', false],
  ])('knows whether `%s` is filtered', (command, isFiltered) => expect(steps(command)).toMatchObject([{ isFiltered }]))

  it('finds a check inside a substitution', () =>
    expect(steps('out=$(go test ./...)').map(labelOf)).toEqual(['whole test']))

  it.each(["cat > a <<'E'\nnpm test\nE", 'git commit -m "$(cat <<E\nnpm test\nE\n)"', 'python - <<E\nnpm test\nE'])(
    'leaves the heredoc of %j unread',
    (command) => {
      expect(steps(command)).toHaveLength(1)
      expect(JSON.stringify(steps(command))).not.toContain('test')
    },
  )
})

describe('what it wrote', () => {
  it.each([
    ['git add . && git commit -m x && git push', []],
    ['git checkout -b topic', []],
    ['npm test > /dev/null 2>&1', []],
    ['npm test | tee out.log', ['/repo/out.log']],
    ['cd a && echo x >> ../b', ['/repo/b']],
    ["sed -i '' -e s/a/b/ x y", ['/repo/x', '/repo/y']],
    ['cp a /tmp/b; mv c d', ['/tmp/b', '/repo/c', '/repo/d']],
  ])('lists the writes of `%s`', (command, paths) =>
    expect(steps(command).flatMap((step) => step.writes)).toEqual(paths),
  )

  it.each(
    `git stash ; git checkout main ; git checkout -b a b ; git pull ; eslint --fix . ; jest -u ; cargo fmt ; gofmt -w . ; go generate ./...
    rg -l a | xargs sed -i s/a/b/ ; ls | xargs rm -f x ; find . -delete ; rm *.o ; echo > $f ; make fmt test ; ./x ; echo "open`.split(
      / ; |\n\s*/,
    ),
  )('cannot tell what `%s` wrote', (command) => expect(steps(command)).toMatchObject([{ writes: 'unknown' }]))
})

describe('any string', () => {
  it.each(['a'.repeat(5_000_000), '$('.repeat(5000), 'ls;'.repeat(500)])(
    'is one unknown step past the bounds (%#)',
    (command) => {
      expect(steps(command)).toMatchObject([{ role: 'other', writes: 'unknown' }])
    },
  )

  it.each([`"`, `'`, `\\"`, `"'`])('comes to an end with 201 of %s', (quote) => {
    expect(steps(`./x ${`${quote}a `.repeat(201)}`)).toHaveLength(1)
  })

  it('gives a bounded list of steps with a text', () => {
    const piece = fc.constantFrom(
      ...'npm test cd -C git env sh -c sleep for do done if then fi $( ) ( { } " \' ` | && ; > << E \n \\ A=1'.split(
        ' ',
      ),
    )
    const command = fc.array(fc.oneof(piece, piece, fc.string()), { maxLength: 14 }).map((pieces) => pieces.join(' '))
    const holds = (text) => steps(text).length <= 100 && steps(text).every((step) => typeof step.text === 'string')
    fc.assert(fc.property(command, holds), { seed: 1, numRuns: 3000 })
  })
})
