import type { Elements } from 'claude-code'
import type { Act } from '../control.ts'

/** The elements that any surface has, the command line included. */
export type Paper = Pick<Elements['terminal'], 'Box' | 'Text'>

/** A surface that takes keys, and where they go. */
export type Screen = Paper & Pick<Elements['terminal'], 'Button' | 'Input'> & { act: Act }
