import { eolOf } from './markdown.ts'

/** A JSON value by its place in the text. `start` is that of its key, for a member of an object. */
export type Node = { key?: string; start: number; open: number; end: number; children: Node[] }

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:]|[\w.+-]+/g

/** The root of `json`, which must be valid. */
export function treeOf(json: string): Node {
  const top: Node = { start: 0, open: 0, end: json.length, children: [] }
  const parents: Node[] = []
  let name: Node | undefined
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    const parent = parents.at(-1) ?? top
    if (token === ':') name = parent.children.pop()
    else if (token === '}' || token === ']') {
      parent.end = index + 1
      parents.pop()
    } else {
      const key = name && String(JSON.parse(json.slice(name.open, name.end)))
      const node: Node = { key, start: name?.start ?? index, open: index, end: index + token.length, children: [] }
      name = undefined
      parent.children.push(node)
      if (token === '{' || token === '[') parents.push(node)
    }
  }
  return top.children[0] ?? top
}

/** Of two members with one key the last counts, as in `JSON.parse`. */
export const memberOf = (object: Node | undefined, key: string) => object?.children.findLast((each) => each.key === key)

export const spliced = (text: string, start: number, end: number, insert = '') =>
  text.slice(0, start) + insert + text.slice(end)

/** `json` with `value` as the last child of `parent`, laid out as the first one is. `key` names it in an object. */
export function withChild(json: string, parent: Node, value: unknown, key?: string): string {
  const [first, last] = [parent.children[0], parent.children.at(-1)]
  const gap = first ? json.slice(parent.open + 1, first.start) : ''
  const margin = gap.includes('\n') ? gap.slice(gap.lastIndexOf('\n') + 1) : undefined
  const indent = margin === undefined ? undefined : (/\n([ \t]+)/.exec(json)?.[1] ?? '  ')
  const text = JSON.stringify(value, undefined, indent).replaceAll('\n', eolOf(json) + margin)
  const child = key === undefined ? text : `${JSON.stringify(key)}: ${text}`
  return last
    ? spliced(json, last.end, last.end, `,${gap}${child}`)
    : spliced(json, parent.open + 1, parent.open + 1, child)
}

/** The inverse of `withChild`, wherever `child` now stands. */
export function withoutChild(json: string, parent: Node, child: Node): string {
  const at = parent.children.indexOf(child)
  const [previous, next] = [parent.children[at - 1], parent.children[at + 1]]
  if (previous) return spliced(json, previous.end, child.end)
  return next ? spliced(json, child.start, next.start) : spliced(json, parent.open + 1, child.end)
}
