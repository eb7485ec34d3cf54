const NEWLINE = 0x0a
const MAX_LINE_BYTES = 64 * 1024 * 1024
const decoder = new TextDecoder()

function joined(pieces: readonly Uint8Array[], bytes: number): Uint8Array {
  const whole = new Uint8Array(bytes)
  let offset = 0
  for (const piece of pieces) {
    whole.set(piece, offset)
    offset += piece.length
  }
  return whole
}

/** The lines of a byte stream, a batch for each piece. A line over 64 MB comes out as `…`, which is no JSON. */
export async function* linesOf(stream: AsyncIterable<Uint8Array>): AsyncGenerator<readonly string[]> {
  let held: Uint8Array[] = []
  let heldBytes = 0
  const lineEndingIn = (last: Uint8Array) => {
    const [pieces, bytes] = [[...held, last], heldBytes + last.length]
    held = []
    heldBytes = 0
    return bytes > MAX_LINE_BYTES ? '…' : decoder.decode(pieces.length === 1 ? last : joined(pieces, bytes))
  }
  for await (const piece of stream) {
    const lines: string[] = []
    let start = 0
    for (let end = piece.indexOf(NEWLINE); end >= 0; end = piece.indexOf(NEWLINE, start)) {
      lines.push(lineEndingIn(piece.subarray(start, end)))
      start = end + 1
    }
    heldBytes += piece.length - start
    if (heldBytes <= MAX_LINE_BYTES) held.push(piece.subarray(start))
    yield lines
  }
  if (heldBytes > 0) yield [lineEndingIn(new Uint8Array())]
}
