import { z } from '../../libs.ts'

/** A stored list. Its bound belongs to whoever writes it, so that a later version may move it. */
export const list = <T extends z.ZodMiniType>(item: T) => z.readonly(z.array(item))
