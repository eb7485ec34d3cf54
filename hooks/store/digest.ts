const hex = (word: number) => (word >>> 0).toString(16).padStart(8, '0')

const scrambled = (word: number) => Math.imul(word ^ (word >>> 15), 0x85ebca6b) ^ (word >>> 13)

/** Sixteen hex digits that tell texts apart. Stored file names hold them, so the function must never change. */
export function digest(text: string): string {
  let [a, b] = [0x811c9dc5, 0x1b873593]
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index)
    a = Math.imul(a ^ unit, 0x01000193)
    b = scrambled(b + unit)
  }
  return hex(scrambled(a)) + hex(scrambled(b))
}
