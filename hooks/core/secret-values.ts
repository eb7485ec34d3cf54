/** Stands for a value kept elsewhere, or for none: a variable, a template, a path, an address, a blank to fill in. */
const STAND_IN =
  /^(?:\$[{(]|\$[A-Z_][A-Z\d_]*$|\$[a-z_]+$|\$\d$|\$env:|%\w+%?$|[<{[(`]|#\{|\.{1,2}\/|\/[A-Za-z][a-z_.-]*(?:\/[^+=]*)?$|~\/|[A-Za-z]:\\|https?:|[*x.…•-]+$|your[-_ ]|.{0,12}(?:\.\.\.|…)$)/
const CODE = /^[!&*]?[A-Za-z_$][\w$]*(?:[([<]|\{$|(?:\??\.|::|->)[A-Za-z_]+(?:[.([{]|!?$))/
const IDENTIFIER = /^[!&*]?[A-Za-z_-]+[?!.:]?$/
const NAMES_A_SECRET = /pass(?:word|wd|phrase)|pwd|secret|token|key|credential/i
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|str|string|text|bytes|bool|boolean|number|int|any|unknown|await|new|required|optional|inherit|include|omit|redacted|u?int\d+)$/i

export const isStandIn = (value: string) => STAND_IN.test(value)

export const isKeyword = (value: string) => KEYWORD.test(value)

/** Has what a word lacks: a digit or a sign beside its letters. */
export const isUnwordly = (value: string) =>
  /[A-Za-z]/.test(value) && /[\d!@#$%^&*+=]./.test(`${value.replace(/!$/, '')} `)

/** Long, unbroken, and either no word or in a jumble of cases. */
export const isRandom = (value: string, minChars: number) =>
  value.length >= minChars &&
  /^[!-~]+$/.test(value) &&
  (isUnwordly(value) || /[A-Z]{2}[a-z]{1,2}[A-Z]/.test(value) || /^[a-z]{20,}$/.test(value))

export type Assignment = {
  name: string
  /** With the spaces around it. */
  sign: string
  value: string
  /** The character after the value; empty at the end of the text. */
  next: string
}

const PASSWORD_NAME = /(?:password|passwd|passphrase|pwd|secret|secret[_-]?key|x-api-key)$/i
const HARMLESS_NAME =
  /(?:public|cache|primary|foreign|sort|idempotency|storage|page|next|cancel(?:lation)?)[_-]?(?:key|token)$/i
const VARIABLE_NAME = /^[A-Z][A-Z\d_]*$/

/** A password may be any word, while a token or a key is told from other values by looking random. */
const takesAnyWord = (name: string) =>
  PASSWORD_NAME.test(name) || (VARIABLE_NAME.test(name) && /(?:_PASS|TOKEN|API_?KEY)$/.test(name))

const minRandomChars = (name: string) => (/(?:token|pass|(?:api|access|private)[_-]?key)$/i.test(name) ? 8 : 20)

export function isQuotedSecret({ name, value }: Assignment): boolean {
  if (HARMLESS_NAME.test(name) || isStandIn(value) || isKeyword(value) || /^[\s,;)+]/.test(value)) return false
  if (!takesAnyWord(name)) return isRandom(value, minRandomChars(name))
  const isLabel = NAMES_A_SECRET.test(value) && (value.includes(' ') || /^[A-Z_]+$/.test(value))
  return !isLabel
}

/** Without quotes, a value is as likely to be code: a type, a variable or a call. */
export function isBareSecret({ name, sign, value, next }: Assignment): boolean {
  if (HARMLESS_NAME.test(name) || isStandIn(value) || isKeyword(value)) return false
  const isShell = VARIABLE_NAME.test(name) && sign === '='
  if (CODE.test(value) && (!isShell || /[([]|\benv\b/.test(value))) return false
  if (!takesAnyWord(name)) return isRandom(value, minRandomChars(name))
  if (/^\d+$/.test(value)) return PASSWORD_NAME.test(name) && value.length >= 4
  if (!IDENTIFIER.test(value)) return isUnwordly(value) || next.trim() === ''
  if (isShell) return true
  if (NAMES_A_SECRET.test(value) && !value.includes('-')) return false
  return sign === '=' ? !/[,)]/.test(next) : /^[\r\n]?$/.test(next)
}
