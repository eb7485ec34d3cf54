import type { Detector } from './detector.ts'
import { bookkeeping } from './detectors/bookkeeping.ts'
import { churn } from './detectors/churn.ts'
import { dump } from './detectors/dump.ts'
import { fanOut } from './detectors/fan-out.ts'
import { fullSuite } from './detectors/full-suite.ts'
import { poll } from './detectors/poll.ts'
import { reinstall } from './detectors/reinstall.ts'
import { reread } from './detectors/reread.ts'
import { rerun } from './detectors/rerun.ts'
import { retry } from './detectors/retry.ts'
import { rewrite } from './detectors/rewrite.ts'
import { serialEdits } from './detectors/serial-edits.ts'

/** In order of precedence: a call counts toward the first habit that fits. */
export const DETECTORS: readonly Detector[] = [
  poll,
  retry,
  churn,
  rerun,
  reread,
  fanOut,
  fullSuite,
  dump,
  rewrite,
  reinstall,
  serialEdits,
  bookkeeping,
]
