import { appended } from '../core/bounded.ts'
import { type Fields, stringOf } from '../core/fields.ts'
import { isOlder } from '../core/version.ts'
import { textOf } from './speech.ts'

const MAX_WAITING = 64
/** From about this version on, a `queued_command` attachment says what was delivered. */
const FIRST_ATTACHING = '2.1.100'

/** Input sent mid-turn, which older versions write down nowhere but in the operations on their queue. */
export class InputQueue {
  private waiting: readonly string[] = []
  private removed: readonly string[] = []

  operate({ operation, content }: Fields): void {
    if (operation === 'enqueue') this.waiting = appended(this.waiting, [textOf(content)], MAX_WAITING)
    else if (operation === 'popAll') this.waiting = []
    else {
      if (operation === 'remove') this.removed = appended(this.removed, this.waiting.slice(0, 1), MAX_WAITING)
      this.waiting = this.waiting.slice(1)
    }
  }

  /** The transcript has this input in a row of its own. */
  forget(text: string): void {
    this.waiting = this.waiting.filter((each) => each !== text)
    this.removed = this.removed.filter((each) => each !== text)
  }

  /** What reached Claude ahead of `reply`, a row of the main conversation. A slash command never does. */
  deliveredBefore(reply: Fields): readonly string[] {
    const { removed } = this
    if (removed.length === 0) return removed
    this.removed = []
    const isOld = isOlder(stringOf(reply.version), FIRST_ATTACHING)
    return isOld ? removed.filter((text) => !/^\/[\w:-]+(?:\s|$)/.test(text)) : []
  }
}
