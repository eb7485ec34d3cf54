const HEADING = '## Rules kept with longhaul'
const HEADING_LINE = new RegExp(`^\ufeff?${HEADING}(?=(\\r?\\n))`, 'm')
/** What follows the heading: a blank line, then list items and their indented lines. */
const LIST = /(?:\r?\n(?=\r?\n- ))?(?:\r?\n(?:- | {2})[^\r\n]*)*/y

export const bulletOf = (rule: string) => `- ${rule.replaceAll('\n', '\n  ')}`

/** The line ending that a file's first line has. */
export const eolOf = (file: string) => /\r?\n/.exec(file)?.[0] ?? '\n'

export const bomOf = (file: string) => (file.startsWith('\ufeff') ? '\ufeff' : '')

const bareLines = (text: string) =>
  `\n${text
    .split('\n')
    .map((line) => line.trim().replace(/^[-*+] +/, ''))
    .join('\n')}\n`

/** Whether `rule` stands on lines of its own anywhere in `file`, as a list item or not. */
export const hasBullet = (file: string, rule: string) => bareLines(file).includes(bareLines(rule))

/** `file` with `rule` under longhaul's heading, which is added at the end when it is not there. */
export function withBullet(file: string, rule: string): string {
  const heading = HEADING_LINE.exec(file)
  const eol = heading?.[1] ?? eolOf(file)
  const lines = (text: string) => text.replaceAll('\n', eol)
  if (heading) {
    LIST.lastIndex = heading.index + heading[0].length
    LIST.test(file)
    return file.slice(0, LIST.lastIndex) + lines(`\n${bulletOf(rule)}`) + file.slice(LIST.lastIndex)
  }
  const section = `${HEADING}\n\n${bulletOf(rule)}`
  if (file === bomOf(file)) return `${file}${section}\n`
  const end = file.length - (/\r?\n$/.exec(file)?.[0].length ?? 0)
  return file.slice(0, end) + lines(`\n\n${section}`) + file.slice(end)
}

function withoutEmptySection(file: string, at: number, eol: string): string {
  const [head, rest] = [file.slice(0, at), file.slice(at)]
  if (rest.trim() !== '' && !/^(?:\r?\n){1,9}#/.test(rest)) return file
  const section = `${eol}${eol}${HEADING}${eol}`
  if (head.endsWith(section)) return head.slice(0, -section.length) + rest
  return head === `${bomOf(file)}${HEADING}${eol}` ? bomOf(file) + rest.slice(eol.length) : file
}

/** The inverse of `withBullet`. Undefined when the rule is no longer there as it was written. */
export function withoutBullet(file: string, rule: string): string | undefined {
  const eol = HEADING_LINE.exec(file)?.[1] ?? eolOf(file)
  const item = `\n${bulletOf(rule)}`.replaceAll('\n', eol)
  for (let at = file.indexOf(item); at >= 0; at = file.indexOf(item, at + 1)) {
    const rest = file.slice(at + item.length)
    if (/^(?:$|\r?\n(?! {2}))/.test(rest)) return withoutEmptySection(file.slice(0, at) + rest, at, eol)
  }
  return undefined
}
