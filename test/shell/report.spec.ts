import fc from 'fast-check'
import { expect, it } from 'vitest'
import { reportOf } from '../../hooks/core/ledger/shell/report.ts'

it.each([
  ['vitest', '\u001b[2m Tests \u001b[22m 9 passed (9)\r\n Duration  1.5s (setup 2ms)\r\n', 1500],
  ['jest with a logged error', 'Error: refused\nTests:       1 skipped, 8 passed, 9 total\nTime:        2.1 s', 2100],
  ['pytest', 'a.py::test_error PASSED\n==== 4 passed, 1 xfailed in 61.00s (0:01:01) ====', 61_000],
  ['go behind a task label', '[test] ok  \tshop/a\t3.0s\n[test] ok  \tshop/b\t1.0s', 3000],
  [
    'cargo',
    'test result: ok. 2 passed; 0 failed; finished in 1.00s\ntest result: ok. 1 passed; 0 failed; finished in 2.00s',
    3000,
  ],
  ['node', '# fail 0\n# duration_ms 120.4', 120],
  ['gradle', 'BUILD SUCCESSFUL in 1m 3s', 63_000],
  ['maven', '[INFO] BUILD SUCCESS\n[INFO] Total time:  01:05 min', 65_000],
  ['dotnet', 'Passed!  - Failed:     0, Passed:     5, Total:     5, Duration: 40 ms - A.dll', 40],
  ['rspec', 'Finished in 1 minute 2 seconds (files took 1 second to load)\n5 examples, 0 failures', 62_000],
  ['phpunit', 'Time: 00:02.500, Memory: 6 MB\nOK (3 tests, 4 assertions)', 2500],
  ['dart', '00:04 +12: All tests passed!', 4000],
  ['ctest', '100% tests passed, 0 tests failed out of 3\nTotal Test time (real) =   0.50 sec', 500],
  ['ruff after fixing', 'Found 2 errors (2 fixed, 0 remaining).\nAll checks passed!', undefined],
])('reads a pass from %s', (_, output, printedMs) => {
  expect(reportOf(output)).toEqual({ verdict: 'passed', failing: [], printedMs })
})

it.each([
  ['vitest', ' FAIL  a.spec.ts > rounds\n Tests  1 failed | 8 passed (9)', ['a.spec.ts > rounds']],
  ['bun', '(fail) tax > rounds [0.2ms]\n 3 pass\n 1 fail', ['tax > rounds']],
  ['pytest', 'FAILED a.py::test_b - assert 1\n1 failed, 3 passed in 0.1s', ['a.py::test_b']],
  ['go', 'ok  \tshop/a\t1s\n--- FAIL: TestTax (0.00s)\nFAIL', ['TestTax']],
  ['cargo', 'test tax::rounds ... FAILED', ['tax::rounds']],
  ['gradle', 'TaxTest > rounds() FAILED', ['TaxTest > rounds()']],
  ['minitest', '5 runs, 9 assertions, 0 failures, 1 errors, 0 skips', []],
  ['ExUnit', '  1) test rounds (TaxTest)\n3 tests, 1 failure', ['rounds (TaxTest)']],
  ['a coverage gate', 'FAIL Required test coverage of 90% not reached\n4 passed in 1s', []],
  ['tsc', 'a.ts(1,2): error TS2304: No such name', []],
  ['a C compiler', 'a.c:1:2: error: expected ;', []],
])('reads a failure from %s', (_, output, failing) => {
  expect(reportOf(output)).toMatchObject({ verdict: 'failed', failing })
})

it.each(['', '214', '✓ reports an error when 3 failed', 'level=error msg="FAIL"'])(
  'gives no verdict on %j',
  (output) => {
    expect(reportOf(output)).toEqual({ verdict: 'unknown', failing: [] })
  },
)

it('reads the summary at the end of a huge output', () => {
  expect(reportOf(`${'x'.repeat(5_000_000)}\n3 passed in 1s`).verdict).toBe('passed')
})

it('names at most twenty failing tests', () => {
  expect(reportOf(Array.from({ length: 99 }, (_, n) => `--- FAIL: T${n}`).join('\n')).failing).toHaveLength(20)
})

it('gives a finite time or none for any text', () => {
  const line = fc.tuple(fc.constantFrom('', 'Time: ', 'BUILD FAILED in ', 'Finished in '), fc.string())
  const holds = (parts) => Number.isFinite(reportOf(parts.join('')).printedMs ?? 0)
  fc.assert(fc.property(line, holds), { seed: 1, numRuns: 1000 })
})
