/**
 * The lines that runners print, each matched from the start of a trimmed line. `failing` captures a test's name,
 * `total` the time of a run, and `part` a time that adds up with others of its kind. A `suspect` line means
 * failure only where no summary says that the run passed, since a passing test may log the like.
 */
export type Summary = Partial<Record<'passed' | 'failed' | 'suspect' | 'failing' | 'total' | 'part', readonly RegExp[]>>

export const SUMMARIES: Readonly<Record<string, Summary>> = {
  'vitest, jest': {
    passed: [/Tests:? +(?:\d+ \w+, )*\d+ passed/, /Test (?:Files|Suites:) +\d+ passed/],
    failed: [/(?:Tests:?|Test Files|Test Suites:) +[1-9]\d* failed/, /Errors +[1-9]\d* errors?$/],
    failing: [/FAIL +(\S+ > .+)/, /● (.+ › .+)/],
    suspect: [/FAIL +\S/],
    total: [/(?:Duration|Time:) +(\d[\d.:]* ?m?s?)/],
  },
  'mocha, bun, playwright': {
    passed: [/[1-9]\d* pass(?:ing|ed)?(?: \(|$)/, /0 fail$/],
    failed: [/[1-9]\d* fail(?:ing|ed)?$/],
    failing: [/\(fail\) (.+?)(?: \[[\d.]+m?s\])?$/, /\d+\) (\[\w+\] › [^─]+)/],
    total: [/\d+ pass(?:ing|ed) \(([\d.]+m?s?)\)/, /Ran \d+ tests? across \d+ files?\. \[([\d.]+m?s)\]/],
  },
  'node, TAP, deno': {
    passed: [/[#ℹ] fail 0$/, /ok \| \d+ passed/],
    failed: [/[#ℹ] fail [1-9]/, /FAILED \| \d+ passed/],
    failing: [/not ok \d+ (?:- )?(?!.*# TODO)(.+)/],
    total: [/[#ℹ] duration_(ms [\d.]+)/, /(?:ok|FAILED) \| [^(]+\((\d\w+)\)$/],
  },
  pytest: {
    passed: [/(?:=+ )?[1-9]\d* passed(?:,| in )/],
    failed: [/(?:=+ )?(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)(?:, \d+ \w+)* in \d/, /FAIL Required test coverage/],
    failing: [/(?:FAILED|ERROR) (\S+\.py\S*)/, /(\S+\.py::\S+) FAILED/],
    total: [/(?:=+ )?\d+ \w+(?:, \d+ \w+)* in ([\d.]+s)/],
  },
  unittest: {
    passed: [/OK(?: \(|$)/],
    failed: [/FAILED \((?:failures|errors)=/],
    failing: [/(?:FAIL|ERROR): (\w+ \([\w.]+\))/],
    total: [/Ran \d+ tests? in ([\d.]+s)/],
  },
  go: {
    passed: [/ok\s+\S+\s+(?:[\d.]+s|\(cached\))/, /PASS$/, /0 issues\.$/, /DONE \d+ tests(?:, \d+ skipped)? in/],
    failed: [/FAIL(?:$|\t)/, /[1-9]\d* issues?:$/, /DONE \d+ tests.*, [1-9]\d* (?:failure|error)/],
    failing: [/--- FAIL: (\S+)/],
    suspect: [/(?:vet: )?\S+\.go:\d+:\d+: /, /panic: /],
    total: [/(?:ok|FAIL)\s+\S+\s+([\d.]+s)/, /DONE \d+ tests.* in ([\d.]+s)/],
  },
  cargo: {
    passed: [/test result: ok\./, /Finished .*target\(s\) in/, /Summary \[.*tests? run: \d+ passed/],
    failed: [/test result: FAILED/, /error(?:\[E\d+\]|: could not compile|: test (?:run )?failed)/],
    failing: [/test (.+) \.\.\. FAILED$/, /FAIL \[ *[\d.]+s\] (.+)/],
    part: [/test result: .*finished in ([\d.]+s)/, /Finished .*target\(s\) in (.+)/, /Summary \[ *([\d.]+s)\]/],
  },
  'maven, gradle, sbt, xcodebuild': {
    passed: [/(?:\[INFO\] |\*\* )?(?:BUILD|TEST) SUCCE/, /\[success\] /],
    failed: [/(?:\[\w+\] |\*\* )?(?:BUILD|TEST) FAIL/, /\[ERROR\] Tests run:/, /\[error\] (?:Failed|Total time)/],
    failing: [/(\S+ > .+) FAILED$/, /\[ERROR\] (\S+) +(?:-- )?Time elapsed.*<<< /],
    total: [/BUILD \w+ in (.+)/, /\[\w+\] Total time: +([\d.:]+ ?\w+)/],
  },
  '.NET': {
    passed: [/Passed! +- /, /Build succeeded/, /Test summary: total: \d+, failed: 0/],
    failed: [/Failed! +- /, /Build (?:FAILED|failed with)/, /Test summary: total: \d+, failed: [1-9]/],
    failing: [/Failed (\S+) \[[^\]]+s\]$/],
    total: [/(?:(?:Passed|Failed)!|Test summary:) .*[Dd]uration: ([\d. hms]+)/, /Time Elapsed ([\d:.]+)/],
  },
  'rspec, minitest, ExUnit, hspec': {
    passed: [/(?:\d+ \w+, )+0 failures/, /\d+ files? inspected, no offenses/],
    failed: [/(?:\d+ \w+, )+[1-9]\d* (?:failures?|errors?)\b/, /\d+ files? inspected, [1-9]\d* offenses? detected$/],
    failing: [/rspec (\.\/\S+)/, /\d+\) test (.+ \([\w.]+\))$/],
    total: [/Finished in (\d[\d.]* ?[a-z]+(?: [\d.]+ seconds?)?)/],
  },
  PHP: {
    passed: [/OK, but /, /\[OK\] No errors/],
    failed: [/(?:FAILURES|ERRORS)!$/, /\[ERROR\] Found \d+ error/],
    failing: [/\d+\) ([\w\\]+::\w+)/],
    total: [/Duration: +([\d.]+s)/],
  },
  'swift, dart': {
    passed: [/Executed \d+ tests?, with 0 failures/, /Build complete!/, /(?:[\d:]+ [-+~\d ]+: )?All tests passed/],
    failed: [/Executed \d+ tests?, with [1-9]\d* failure/, /(?:[\d:]+ [-+~\d ]+: )?Some tests failed/],
    failing: [/Test Case '(.+)' failed/, /[\d:]+ [-+~\d ]+: (.+) \[E\]$/],
    total: [/Executed \d+ tests?.* \(([\d.]+)\) seconds/, /(\d+:\d\d) [-+~\d ]+: (?:All|Some) tests/],
  },
  'ctest, googletest, zig, bazel, terraform': {
    passed: [
      /100% tests passed/,
      /\[ {2}PASSED {2}\]/,
      /All \d+ tests passed/,
      /INFO: Build completed succ/,
      /Success! /,
    ],
    failed: [
      /\d+% tests passed, [1-9]/,
      /Build Summary: .* [1-9]\d* failed/,
      /(?:FAILED|ERROR): Build did NOT/,
      /Failure! /,
    ],
    failing: [/\d+ - (\S+) \((?:Failed|Timeout|SEGFAULT)\)/, /\[ {2}FAILED {2}\] (\S+\.[^\s,]+)/, /(\/\/\S+) +FAILED/],
    total: [/Total Test time \(real\) = +([\d.]+ sec)/, /INFO: Elapsed time: ([\d.]+s)/],
  },
  'compilers, linters, bundlers': {
    passed: [
      /All checks passed/,
      /Success: no issues/,
      /No issues found/,
      /(?:Found )?0 errors\b/,
      /✓ (?:built in|Compiled succ)/,
      /✖ \d+ problems? \(0 errors/,
      /Checked \d+ files? in /,
      /All matched files use/,
    ],
    failed: [
      /(?:\S+ (?:- )?)?error (?:TS|CS)\d+:/,
      /Found [1-9]\d* errors?\b(?! \(\d+ fixed, 0)/,
      /✖ \d+ problems? \([1-9]/,
      /[1-9]\d* errors?(?:,| generated)/,
      /Failed to compile|> Build error occurred/,
      /\[warn\] Code style issues/,
    ],
    suspect: [/\S+:\d+: (?:fatal )?error\b/, /(?:│ )?[Ee]rror: /, /Traceback \(most recent/],
    total: [/✓ built in (.+)/, /Checked \d+ files? in ([\d.]+m?s)/],
  },
  'task runners, the shell': {
    failed: [
      /Exit code [1-9]/,
      /g?make(?:\[\d+\])?: \*\*\* /,
      /npm (?:ERR!|error) /,
      /ELIFECYCLE/,
      /ninja: build stopped/,
      /error: (?:script|[Rr]ecipe) .* (?:exited|failed)/,
      /error Command failed/,
      /(?:mise )?ERROR +(?:task|run) failed/,
      /task: Failed to run/,
    ],
    total: [/Done in ([\d.]+m?s)/],
  },
}
