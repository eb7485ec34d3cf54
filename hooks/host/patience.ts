import type { EngineInterface } from 'claude-code'

/** What `work` resolves to, or undefined after `ms`. The work itself goes on. */
export function within<Value>(
  $: EngineInterface,
  ms: number,
  work: Promise<Value> | undefined,
): Promise<Value | undefined> {
  if (!work) return Promise.resolve(undefined)
  return new Promise((resolve, reject) => {
    const timer = $.clock.after(ms, () => resolve(undefined))
    work.then(resolve, reject).finally(() => timer.cancel())
  })
}
