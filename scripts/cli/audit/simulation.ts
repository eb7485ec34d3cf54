import { newWhatIf, type WhatIf } from '../../../hooks/core/handover/what-if.ts'
import type { Curve } from '../../../hooks/core/ledger/curve.ts'
import { tokensIn } from '../../../hooks/core/setting-values.ts'
import { code } from '../../../hooks/core/text.ts'
import { Misuse } from '../exit.ts'

/** The handover what-if to run. With no window given, the `larger` runs too, since a transcript does not name its own. */
export type Simulation = { whatIf: WhatIf; larger?: WhatIf }

const WINDOW_TOKENS = { min: 100_000, usual: 200_000, larger: 1_000_000 }

export function simulationOf(window: string | undefined, compactsInTurn: boolean): Simulation {
  const on = (tokens: number) => newWhatIf(tokens, compactsInTurn)
  if (window === undefined) return { whatIf: on(WINDOW_TOKENS.usual), larger: on(WINDOW_TOKENS.larger) }
  const tokens = tokensIn(window) ?? 0
  if (tokens >= WINDOW_TOKENS.min) return { whatIf: on(tokens) }
  throw new Misuse(`--window is ${code(window)}, but must be a number of tokens from 100k, such as 200000, 200k or 1M`)
}

/** The what-if on the window that the session's context fitted in. */
export const fittingWhatIf = ({ whatIf, larger }: Simulation, { points }: Curve): WhatIf =>
  larger && points.some(({ tokens }) => tokens > whatIf.windowTokens) ? larger : whatIf
