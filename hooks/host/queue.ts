/** Hands items from any hook to one waiting reader. */
export class Queue<Item> {
  private readonly items: Item[] = []
  private wake: (() => void) | undefined

  put(item: Item): void {
    this.items.push(item)
    this.wake?.()
  }

  async take(): Promise<Item> {
    for (;;) {
      const item = this.items.shift()
      if (item !== undefined) return item
      await new Promise<void>((resolve) => {
        this.wake = resolve
      })
    }
  }
}
