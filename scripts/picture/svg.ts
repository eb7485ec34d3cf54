import Anser from 'anser'
import { cellsOf } from '../../hooks/view/cells.ts'

const CELL = { width: 9, height: 19 }
const MARGIN = 16
const [PAPER, INK] = ['rgb(24,24,27)', 'rgb(228,228,231)']
const FONTS = "Menlo,Consolas,'DejaVu Sans Mono',monospace"

type Pen = { ink: string; paper: string | undefined; isBold: boolean; isDim: boolean }

/** Blocks and rules are drawn as shapes, since a font's leave gaps. Each is left, top, width and height in a cell. */
const BLOCKS: Record<string, readonly [number, number, number, number]> = {
  ...Object.fromEntries([...'▁▂▃▄▅▆▇█'].map((block, index) => [block, [0, (7 - index) / 8, 1, (index + 1) / 8]])),
  '─': [0, 9 / 19, 1, 1 / 19],
  '│': [4 / 9, 0, 1 / 9, 1],
  '━': [0, 7 / 19, 1, 5 / 19],
  '╸': [0, 7 / 19, 0.5, 5 / 19],
}

/** A rounded corner, as the directions across and down in which its arms leave the cell's middle. */
const CORNERS: Record<string, readonly [number, number]> = {
  '╭': [1, 1],
  '╮': [-1, 1],
  '╰': [1, -1],
  '╯': [-1, -1],
  '⎿': [1, -1],
}

const RUNS = new RegExp(`([${Object.keys(BLOCKS).join('')}])\\1*|[!-~]+(?: [!-~]+)*|.`, 'gu')

function rect(x: number, y: number, width: number, height: number, fill: string): string {
  const [left, top, across, down] = [x * CELL.width, y * CELL.height, width * CELL.width, height * CELL.height].map(
    Math.round,
  )
  return `<rect x="${left}" y="${top}" width="${across}" height="${down}" fill="${fill}" shape-rendering="crispEdges"/>`
}

function shapeOf(run: string, column: number, row: number, { ink, isBold, isDim }: Pen): string {
  const [block, corner] = [BLOCKS[run.charAt(0)], CORNERS[run]]
  if (block) return rect(column + block[0], row + block[1], run.length - 1 + block[2], block[3], ink)
  if (corner) {
    const [across, down] = [(corner[0] * CELL.width) / 2, (corner[1] * CELL.height) / 2]
    const [x, y] = [(column + 0.5) * CELL.width, (row + 0.5) * CELL.height]
    return `<path d="M${x + across} ${y}Q${x} ${y} ${x} ${y + down / 2}V${y + down}" fill="none" stroke="${ink}"/>`
  }
  if (run.trim() === '') return ''
  const place = `x="${column * CELL.width}" y="${row * CELL.height + 14}" textLength="${cellsOf(run) * CELL.width}"`
  const style = `fill="${ink}"${isBold ? ' font-weight="bold"' : ''}${isDim ? ' opacity=".6"' : ''}`
  return `<text ${place} ${style}>${Anser.escapeForHtml(run)}</text>`
}

function penOf({ fg, bg, fg_truecolor, bg_truecolor, decorations }: Anser.AnserJsonEntry): Pen {
  const [ink, paper] = [fg_truecolor ?? fg, bg_truecolor ?? bg].map((rgb) => (rgb ? `rgb(${rgb})` : undefined))
  return { ink: ink ?? INK, paper, isBold: decorations.includes('bold'), isDim: decorations.includes('dim') }
}

/** A terminal's screen, as `tmux capture-pane -e` gives it, as a picture. */
export function svgOf(ansi: string, columns: number, title: string): string {
  const shapes: string[] = []
  let [column, row] = [0, 0]
  // biome-ignore lint/suspicious/noControlCharactersInRegex: hyperlinks, which Anser does not read
  for (const piece of Anser.ansiToJson(ansi.trimEnd().replace(/\x1b\]8;[^\x1b]*\x1b\\/g, ''))) {
    const pen = penOf(piece)
    for (const [index, text] of piece.content.split('\n').entries()) {
      // tmux leaves out the blanks at the end of a row, also where they have a background.
      if (index > 0 && pen.paper) shapes.push(rect(column, row, columns - column, 1, pen.paper))
      if (index > 0) [column, row] = [0, row + 1]
      if (pen.paper && text !== '') shapes.push(rect(column, row, cellsOf(text), 1, pen.paper))
      for (const [run] of text.matchAll(RUNS)) {
        shapes.push(shapeOf(run, column, row, pen))
        column += cellsOf(run)
      }
    }
  }
  const [width, height] = [columns * CELL.width + 2 * MARGIN, (row + 1) * CELL.height + 2 * MARGIN]
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
<title>${Anser.escapeForHtml(title)}</title>
<rect width="${width}" height="${height}" rx="10" fill="${PAPER}"/>
<g transform="translate(${MARGIN} ${MARGIN})" font-family="${FONTS}" font-size="15">
${shapes.filter((shape) => shape !== '').join('\n')}
</g>
</svg>
`
}
