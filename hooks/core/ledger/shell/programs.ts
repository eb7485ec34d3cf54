import { indexed } from './args.ts'
import * as files from './file-tools.ts'
import { curl, forgeApi } from './requests.ts'
import { check, formats, formatsOnRequest, installed, installs, type Reader } from './runners.ts'
import { HARMLESS, LOOK, type Meaning, PUBLISH, SERVE, STATUS, UNKNOWN, WAIT } from './step.ts'
import { tasks } from './tasks.ts'

type Row = readonly [string, Meaning | Reader]

const JS_PARTS =
  '-t --testNamePattern --test-name-pattern -g --grep --changed -o --onlyChanged --project --shard --filter'
const script = tasks('one', '-- <file>')
const when =
  (flag: RegExp, then: Meaning, otherwise: Meaning): Reader =>
  (args) =>
    args.some((arg) => flag.test(arg)) ? then : otherwise
const publishes = when(/^--dry-run/, HARMLESS, PUBLISH)

/** Each command that is known. `a|b c|d` stands for `a c`, `a d`, `b c` and `b d`; the longest match wins. */
const ROWS: readonly Row[] = [
  // Tests
  [
    'vitest, vitest run|related, jest, mocha, ava, playwright test, react-scripts test',
    check('test', '<file>', JS_PARTS, '-u'),
  ],
  ['bun|deno test, node|tsx --test', check('test', '<file>', JS_PARTS, '-u')],
  ['cypress run, ng test', check('test', '', '--spec --include')],
  ['pytest', check('test', '<file>', '-k -m --lf --last-failed --testmon')],
  ['unittest, unittest discover, manage.py|django-admin|hatch test', check('test', '<module>', '-k')],
  ['tox, nox', check('test', '', '-e -s -k')],
  ['go test, gotestsum, ginkgo', check('test', './<package>', '-run --run -bench -fuzz --focus')],
  ['cargo test|t|nextest, cargo nextest run', check('test', '<name>', '-p --package --test --lib --bin --doc -E')],
  ['dotnet|swift test', check('test', '--filter <name>', '--filter')],
  [
    'rspec, rails test, mix test',
    check('test', '<file>', '-e --example -n -t --tag --only --failed --stale --only-failures'),
  ],
  ['phpunit, pest, paratest, artisan test', check('test', '--filter <name>', '--filter --group --testsuite')],
  ['dart|flutter test, bats, zig test', check('test', '<file>', '-n --name --plain-name -f --test-filter')],
  ['ctest', check('test', '-R <name>', '-R -L --tests-regex --rerun-failed')],
  ['xcodebuild test', check('test', '-only-testing <target>', '-only-testing')],
  ['cabal|stack|meson|lein|terraform test, zig build test', check('test', '', '--match -Dtest-filter -filter')],
  ['bazel|buck2 test', check('test', '//<package>:<target>', '--test_filter')],
  // Linters and formatters
  ['eslint, oxlint, stylelint, biome check|lint|ci|format, ruff, ruff check, flake8, pylint', check('lint', '<file>')],
  ['rubocop, standardrb', check('lint', '<file>', '', '-a -A')],
  ['go vet, golangci-lint run, staticcheck', check('lint', './<package>', '--new --new-from-rev')],
  ['cargo clippy', check('lint', '-p <crate>', '-p --package')],
  [
    'shellcheck, hadolint, yamllint, actionlint, markdownlint, swiftlint, ktlint, hlint, clang-tidy, phpcs',
    check('lint'),
  ],
  ['tflint, knip, bandit, mix credo, dart|flutter analyze, deno|next|ng|helm lint, terraform validate', check('lint')],
  ['black, isort, rustfmt, pint, swiftformat, php-cs-fixer fix, ruff|dotnet|mix|dart format', formats],
  ['cargo|go|deno|zig|terraform|golangci-lint fmt', formats],
  ['prettier, gofmt, gofumpt, goimports, shfmt, clang-format', formatsOnRequest],
  // Type checkers and builds
  [
    'tsc, tsgo, vue-tsc, svelte-check, mypy, pyright, basedpyright, ty|pyrefly|deno|flow|astro check',
    check('typecheck'),
  ],
  ['phpstan, phpstan analyse|analyze, psalm, srb tc, mix dialyzer', check('typecheck')],
  ['cargo check', check('typecheck', '-p <crate>', '-p --package')],
  ['cargo build', check('build', '-p <crate>', '-p --package --bin')],
  ['go test -c', check('build')],
  ['go build', check('build', './<package>')],
  [
    'dotnet|swift|zig|cabal|stack|bazel|buck2|flutter|docker|uv|poetry|vite|next|nuxt|astro|ng|bun build',
    check('build'),
  ],
  [
    'mix|meson|dart compile, cmake --build, ninja, xcodebuild, msbuild, webpack, tsup, docker compose build',
    check('build'),
  ],
  // Task runners
  ['npm, npm run|run-script', script],
  ['pnpm, yarn, bun, pnpm|yarn|bun run', tasks('one', '<file>')],
  ['just, task, mise, mise|composer|hatch|pixi run, deno task, composer, nx, nx run, poe', tasks('one')],
  ['make', tasks('many', '', 'build')],
  ['rake, turbo, turbo|lerna run, nx run-many, sbt', tasks('many')],
  ['gradle', tasks('many', '--tests <class>')],
  ['mvn', tasks('many', '-Dtest=<class>')],
  // Installs
  [
    'npm|pnpm|yarn|bun|deno install|i, pip|bundle|composer|poetry|pipenv|pdm|pod|gem|mise install, uv pip install',
    installs,
  ],
  [
    'npm ci, uv|pdm|rye sync, go mod download, cargo fetch, dotnet restore, mix deps.get, terraform init',
    installed('declared'),
  ],
  ['dart|flutter pub get, swift package resolve, uv pip sync', installed('declared')],
  ['npm|pnpm|yarn|bun|uv|poetry|pdm|cargo|bundle|dotnet add|remove|rm|update|upgrade|uninstall', installed('added')],
  ['go get, composer require|update|remove, dart|flutter pub add, brew|apt|apt-get|conda install', installed('added')],
  ['go|cargo|pipx install, uv tool install', when(/^[./]|^--path/, installed('project'), installed('added'))],
  ['cabal|stack install, npm link, maturin develop', installed('project')],
  // Servers, waits and the state of things that run elsewhere
  ['vite, vite|next|nuxt|astro|wrangler dev, vitest watch, nodemon, uvicorn, gunicorn, http.server, flask run', SERVE],
  ['rails server|s, manage.py runserver, mix phx.server, cargo|dotnet watch, ng|artisan|hugo|mkdocs serve', SERVE],
  ['docker compose up, docker-compose up', when(/^(?:-d|--detach|--wait)$/, UNKNOWN, SERVE)],
  ['wait, watch, wait-on, gh run watch, kubectl|docker wait, kubectl rollout status', WAIT],
  ['gh pr checks, glab ci status', when(/^--(?:watch|live)$/, WAIT, STATUS)],
  ['gh run view|list, glab ci list|view, ps, pgrep, jobs, lsof, ss, netstat, pg_isready, squeue, nvidia-smi', STATUS],
  [
    'docker|docker-compose ps, docker compose ps, kubectl get|describe, systemctl|pm2 status, tmux capture-pane',
    STATUS,
  ],
  ['docker|docker-compose|kubectl logs, docker compose logs, journalctl', files.logs],
  ['sleep', files.sleep],
  // Acts outside the checkout
  ['git|docker push, npm|pnpm|yarn|bun|cargo|uv|poetry publish, gem push, twine upload, dotnet nuget push', publishes],
  ['gh|glab pr|mr|issue|release|gist|repo|label create|comment|note|edit|update|close|reopen|delete', PUBLISH],
  [
    'gh|glab pr|mr review|approve|ready, gh workflow run, gh run rerun|cancel, gh release upload, gh secret set',
    PUBLISH,
  ],
  ['gh|glab pr|mr merge', { role: 'publish', writes: 'unknown' }],
  ['terraform apply|destroy, kubectl apply|delete|create|patch|scale, helm install|upgrade|uninstall', publishes],
  [
    'vercel|netlify|fly|flyctl|wrangler|firebase|serverless|cdk|sam|kamal deploy, gcloud run|app deploy, pulumi up',
    publishes,
  ],
  ['gh|glab api', forgeApi],
  ['curl', curl],
  // Git
  ['git commit', { role: 'commit', writes: [] }],
  ['git status|log|diff|show|blame|grep|shortlog|describe|reflog|rev-parse|rev-list|merge-base|show-ref', LOOK],
  ['git ls-files|ls-tree|ls-remote|cat-file|for-each-ref|check-ignore|diff-tree|range-diff|cherry|count-objects', LOOK],
  [
    'git stash|worktree list|show, git submodule status, gh|glab pr|mr|issue|repo|release|gist view|list|diff|status',
    LOOK,
  ],
  ['git branch|tag|remote', when(/^(?:-[dDmMfu]|--delete|add|remove|set-url)$/, HARMLESS, LOOK)],
  ['git add|fetch|config, git stash drop, mkdir, kill, pkill, killall, open, terraform plan', HARMLESS],
  ['git fsck|verify-pack|verify-commit|name-rev|show-branch, golangci-lint linters|version|help, go tool cover', LOOK],
  ['git checkout -b|-B, git switch -c|-C', (args) => (args.length === 1 ? HARMLESS : UNKNOWN)],
  // Files
  ['cat, bat, nl, less, more', files.cat],
  ['head', files.head],
  ['tail', files.tail],
  ['sed', files.sed],
  ['awk, gawk', files.awk],
  ['find', files.find],
  ['fd', when(/^(?:-[xX]|--exec.*)$/, UNKNOWN, LOOK)],
  ['sort', files.sort],
  ['jq, yq', files.query],
  ['tee', files.tee],
  ['rm, rmdir, mv, touch, unlink, git rm|mv', files.changesOperands],
  ['cp, ln', files.copy],
  ['chmod, chown', files.chmod],
  [
    'grep, egrep, fgrep, rg, ag, ls, eza, tree, wc, stat, file, du, df, diff, cmp, comm, cut, tr, uniq, column, tac',
    LOOK,
  ],
  [
    'pwd, which, type, command, whoami, date, uname, env, printenv, basename, dirname, realpath, readlink, seq, man',
    LOOK,
  ],
  [
    'xxd, od, hexdump, strings, zcat, paste, rev, base64, md5, md5sum, shasum, sha256sum, json.tool, cloc, tokei, xargs',
    LOOK,
  ],
  ['go doc|list|env, npm|pnpm|yarn ls|list|view|info|why|outdated, pip list|show|freeze, uv pip|tool list|show', LOOK],
  ['cargo tree|metadata, mise tasks|ls|which, docker images|inspect, gh search, gh auth status, bash|sh -n', LOOK],
]

const spelledOut = (pattern: string) =>
  pattern
    .trim()
    .split(' ')
    .reduce((heads, word) => heads.flatMap((head) => word.split('|').map((each) => `${head} ${each}`)), [''])

export const PROGRAMS = indexed(ROWS.map(([names, row]) => [names.split(',').flatMap(spelledOut).join(), row] as const))
