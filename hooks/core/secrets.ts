import { SHAPES } from './secret-shapes.ts'

const MARKER = '[secret]'
/** Masking one secret can lay bare the edge of the next, so text is read again until nothing more is found. */
const MAX_PASSES = 8
const MAX_REMEMBERED_CUES = 1_000
const MAX_KEPT = { texts: 4_000, chars: 12_000 }

/** One scan for every cue: clean text costs no more than this. */
const CUES = new RegExp([...new Set(SHAPES.map(({ cue }) => cue.source))].join('|'), 'gi')
/** Texts that were stored, and are known to be clean. Each save and each rendering meets most of them again. */
const kept = new Set<string>()
const shapesByCue = new Map<string, typeof SHAPES>()

function shapesOf(found: string): typeof SHAPES {
  const shapes = shapesByCue.get(found) ?? SHAPES.filter(({ cue }) => cue.test(found))
  if (shapesByCue.size < MAX_REMEMBERED_CUES) shapesByCue.set(found, shapes)
  return shapes
}

function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index
  return sticky.exec(text)
}

function secretAt(text: string, cue: RegExpExecArray): { start: number; end: number } | undefined {
  for (const { gate, pattern, isSecret } of shapesOf(cue[0])) {
    if (gate && !matchAt(gate, text, cue.index)) continue
    const match = matchAt(pattern, text, cue.index)
    const secret = match?.at(-1)
    if (match && secret && (isSecret?.(secret, match) ?? true))
      return { start: pattern.lastIndex - secret.length, end: pattern.lastIndex }
  }
}

function maskOnce(text: string): string {
  let masked = ''
  let copied = 0
  CUES.lastIndex = 0
  for (let cue = CUES.exec(text); cue; cue = CUES.exec(text)) {
    const secret = secretAt(text, cue)
    // Cues overlap, as `_pass` and `password` do, so a miss moves on by one character only.
    CUES.lastIndex = secret?.end ?? cue.index + 1
    if (!secret) continue
    masked += text.slice(copied, secret.start) + MARKER
    copied = secret.end
  }
  return copied === 0 ? text : masked + text.slice(copied)
}

/** `text` with every secret in it replaced by `[secret]`. Idempotent, and linear in the length of the text. */
export function mask(text: string): string {
  if (kept.has(text)) return text
  let masked = text
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const next = maskOnce(masked)
    if (next === masked) break
    masked = next
  }
  return masked
}

/** `mask`, for a text that is being stored. */
export function maskToKeep(text: string): string {
  const masked = mask(text)
  if (kept.size >= MAX_KEPT.texts) kept.clear()
  if (masked === text && text.length <= MAX_KEPT.chars) kept.add(text)
  return masked
}
