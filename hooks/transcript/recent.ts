const GENERATION_SIZE = 10_000

/** A map that remembers at least its newest 10,000 keys, so that memory stays flat over a file of any size. */
export class Recent<Value> {
  private young = new Map<string, Value>()
  private old = new Map<string, Value>()

  get(key: string): Value | undefined {
    return this.young.get(key) ?? this.old.get(key)
  }

  set(key: string, value: Value): Value {
    if (this.young.size >= GENERATION_SIZE) [this.old, this.young] = [this.young, new Map()]
    this.young.set(key, value)
    return value
  }

  /** Removes the key and returns its value. */
  take(key: string): Value | undefined {
    const value = this.get(key)
    this.young.delete(key)
    this.old.delete(key)
    return value
  }

  entries(): [string, Value][] {
    return [...this.old, ...this.young]
  }
}
