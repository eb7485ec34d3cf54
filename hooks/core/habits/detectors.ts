import type { Detector } from './detector.ts'

/** In order of precedence: a call counts toward the first habit that fits. */
export const DETECTORS: readonly Detector[] = []
