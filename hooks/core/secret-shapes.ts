import { isBareSecret, isKeyword, isQuotedSecret, isRandom, isStandIn, isUnwordly } from './secret-values.ts'

/**
 * One way that a secret is written. Wherever a `cue` stands, `pattern` is tried from that spot; its last group is the
 * secret and ends the match. Every repetition in a pattern has a bound or a stop, which keeps the whole linear.
 * A `gate` is a quick test at the same spot, for a common cue: the host runs a pattern that looks behind slowly.
 */
type Shape = {
  cue: RegExp
  gate?: RegExp
  pattern: RegExp
  isSecret?: (secret: string, match: RegExpExecArray) => boolean
}

const joined = (flags: string, ...parts: readonly RegExp[]) =>
  new RegExp(parts.map((part) => part.source).join(''), flags)

const isLiteral = (value: string) => !isStandIn(value)
const nextOf = (match: RegExpExecArray) => match.input.charAt(match.index + match[0].length)

const WORD_START = /(?<=^|[^A-Za-z\d]|\\[nrt])/
const TOKEN_CUE =
  /sk-|[sr]k_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|AKIA|ASIA|AIza|ya29\.|GOCSPX-|npm_|pypi-|hf_|gsk_|xai-|SG\.|do[opr]_v1_|shpat_|sbp_|lin_api_|hvs\.|dckr_pat_|eyJ/
const TOKEN =
  /((?:sk|glpat|xox[a-z]|xapp|GOCSPX)-[\w-]{16,}|[sr]k_(?:live|test)_\w{10,}|(?:whsec|gh[pousr]|github_pat|gsk|do[opr]_v1|shpat|sbp|lin_api|dckr_pat)_[\w-]{20,}|A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{30,}|(?:ya29|hvs)\.[\w-]{20,}|(?:npm_|hf_|xai-)[A-Za-z\d]{30,}|pypi-Ag[\w-]{30,}|SG\.[\w-]{16,40}\.[\w-]{16,}|(?<![_-])eyJ[\w-]{8,4000}\.[\w-]{8,}(?:\.[\w-]*){0,3})/
const SECRET_NAME = /passw(?:or)?d|passphrase|pwd|_pass|secret|token|key|credential|auth/i
const BEFORE_A_SIGN = /\w{3,16}[\\"'\] \t]{0,24}[:=]/y
const ASSIGNED =
  /(?:passw(?:or)?d|passphrase|pwd|_pass|secret|token|key|credentials?|auth)(?=(?:_base|_\d)?[\\"'\] \t:=])(?<=([\w-]{1,40}))(?:_base|_\d)?(?:\\?["']\]?)?((?:: ?str(?:ing)?)?[ \t]{0,20}(?::=|=>|=(?![=~])|:(?!:))[ \t]{0,20})/
const QUOTED =
  /\\?(?:"(?=[^"])|'(?=[^']))((?:(?<=")(?:[^"\\\n]|\\[^"\n]|(?<!\\"[^"]{0,200})\\"){1,2000}|(?<=')[^'\n]{1,2000}))/
const BARE = /((?:[^\s"'`\\,;&)}]|[,;&)}](?=[^\s"'`\\,;&)}=]{1,40}(?:\s|$))){1,2000})/
const ARGUMENT = /["']?((?<=")[^"\n]{1,200}|(?<=')[^'\n]{1,200}|(?<!["'])[^\s"'`\\]{1,200})/
/** What a password is said to be, when the sentence does not give it. */
const PREDICATE =
  /^(?:\w+(?:ed|ing|ble|ent|ect|ive|ary|ly)|(?:in)?valid|wrong|empty|blank|weak|strong|short|long|(?:un|re)?set|fine|ok|okay|right|good|bad|safe|secure|secret|hidden|shown|known|given|gone|lost|stale|here|there|below|above|it|this|that|not)$/i
const KEY_BEGINS = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/

const assignment = (judge: typeof isBareSecret) => (value: string, match: RegExpExecArray) => {
  const [, name = '', sign = ''] = match
  const isPlainKey =
    /key$/i.test(name) &&
    !/(?:api|access|private|secret|account|signing|encryption|master|license)[_-]?key$/i.test(name) &&
    !name.endsWith('_KEY')
  return !isPlainKey && judge({ name, sign, value, next: nextOf(match) })
}

/** What follows `flag` in a command of `program`. The search stops at the next such command, which gets its own. */
function argumentOf(program: RegExp, flag: RegExp, argument = ARGUMENT): Shape {
  const name = String.raw`\b(?:${program.source})\w{0,8}(?:\.exe)?(?= )`
  const between = String.raw`(?:(?!${name}|&&|\| |; [a-z]+ )[^\n]|(?<=\\\r?)\n){0,2000}?`
  return {
    cue: program,
    pattern: joined('y', new RegExp(name + between), flag, /(?!["']?\[)/, argument),
    isSecret: isLiteral,
  }
}

export const SHAPES: readonly Shape[] = [
  {
    cue: TOKEN_CUE,
    pattern: joined('y', WORD_START, TOKEN),
    isSecret: (token) => !/^sk-(?:[a-z]{1,15}-){1,8}[a-z]{1,15}$/.test(token),
  },
  {
    cue: /-----BEGIN /,
    pattern: joined('y', KEY_BEGINS, /\s{0,4}((?:(?!-----)[\s\S]){16,20000}?)(?=\s{0,4}-----END)/),
    isSecret: (body) => /[A-Za-z\d+/]{16}/.test(body),
  },
  {
    cue: /-----BEGIN /,
    pattern: joined(
      'y',
      KEY_BEGINS,
      /(?:\s{0,4}[A-Z][A-Za-z-]{3,12}: [^\n]{1,80}\n){0,3}\s{0,4}/,
      /((?:(?:[^A-Za-z[]|\\[nr]){0,16}[A-Za-z\d+/=]{16,}){1,400}(?:(?:\r?\n|\\n)[A-Za-z\d+/=]{1,15}(?=[\r\n"…]|$))?)/,
    ),
  },
  {
    cue: /:\/\//,
    pattern: /:\/\/[^\s:/@"'[]{0,100}:(?!\d{1,5}[/?#"',])([^\s/"'`]{1,300})(?=@[\w[$])/y,
    isSecret: isLiteral,
  },
  {
    cue: /:\/\//,
    pattern: /(?<=http|https):\/\/([\w-]{20,300})(?=@|:x-oauth-basic@|:@)/y,
    isSecret: (user) => isRandom(user, 20),
  },
  {
    cue: /\/services\/T|\/api\/webhooks\//,
    pattern: /(?:\/services\/T\w{6,20}\/B\w{6,20}|\/api\/webhooks\/\d{10,24})\/([\w-]{16,})/y,
  },
  {
    cue: /token|key|sig=|signature=|secret|auth/i,
    gate: BEFORE_A_SIGN,
    pattern:
      /(?<=[?&][\w-]{0,30})(?:token|key|sig|signature|secret|auth)=(?<!(?:page|next|sort)_?\w{3,5}=)([\w%.~+/=-]{6,})/iy,
    isSecret: (value, [whole]) => (/^key/i.test(whole) ? isRandom(value, 16) : isLiteral(value)),
  },
  {
    cue: /auth/i,
    pattern:
      /authorization\\?["']?\]?[ \t]{0,4}[:=,][ \t]{0,4}\\?["'`]?((?:bearer|basic|token|digest|negotiate|api-?key|bot) {1,4})?([\w.~+/=:-]{6,})(?![\w.~+/=:(-])/iy,
    isSecret: (value, [, scheme]) =>
      isRandom(value, scheme ? 6 : 16) ||
      (scheme !== undefined && /^.{1,9}[A-Z]|^.{12}/.test(value) && !/token|credential/i.test(value)),
  },
  { cue: /bearer /i, pattern: /bearer ([\w.~+/=-]{16,})/iy, isSecret: (value) => isRandom(value, 16) },
  { cue: /cookie/i, pattern: /cookie\\?["']?: {0,4}\\?["']?([\w.-]{1,80}=(?![$<{=>])[^\r\n"'`\\]{1,4000})/iy },
  {
    cue: SECRET_NAME,
    gate: BEFORE_A_SIGN,
    pattern: joined('iy', ASSIGNED, QUOTED),
    isSecret: assignment(isQuotedSecret),
  },
  { cue: SECRET_NAME, gate: BEFORE_A_SIGN, pattern: joined('iy', ASSIGNED, BARE), isSecret: assignment(isBareSecret) },
  {
    cue: /--[a-z]/,
    pattern: joined('y', /--([a-z-]{0,30}(?:password|passwd|passphrase|secret|token|key)) {1,4}(?!-)/, ARGUMENT),
    isSecret: (value, [, flag = '']) =>
      isLiteral(value) &&
      (flag.includes('pass')
        ? !/^(?:flag|option|argument|is|to|and|or|for|[A-Z_]+)\W?$/.test(value)
        : isRandom(value, flag === 'key' ? 20 : 8)),
  },
  {
    cue: SECRET_NAME,
    pattern: /(password|passphrase|secret|token)>([^<\n]{1,200})(?=<\/\w{0,20}\1>)/iy,
    isSecret: isLiteral,
  },
  argumentOf(/mysql|mariadb/, / -p/),
  argumentOf(/(?:docker|podman|az|oc) login|mongo(?:sh|dump|restore)/, / -p /),
  argumentOf(/sshpass/, /(?<=sshpass) -p ?/),
  argumentOf(/redis-cli/, / -a /),
  argumentOf(/curl/, / (?:-[A-Za-z]{0,4}u ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,100}:/, /([^\s"'`\\]{1,200})/),
  {
    cue: SECRET_NAME,
    gate: /pass|\w{3,6} (?:is|was|to|for|of|on)\b/iy,
    pattern:
      /(password|passphrase|secret|token|(?<=api |access |secret )key)(?: (?:for|of|to|on)(?: [\w@.-]{1,40}){1,3}?)?( is(?: now)?:?| was| to)? (["'`])?((?<=["'`])[^\n"'`]{1,200}(?=["'`])|[^\s"'`\\]{0,200}[^\s"'`\\.,;:)])/iy,
    isSecret(value, match) {
      const [, noun = '', verb, quote] = match
      if (isStandIn(value) || isKeyword(value) || /[([=*]/.test(value)) return false
      if (!/^pass/i.test(noun)) return verb !== undefined && isRandom(value, 12) && !value.includes('/')
      if (verb === undefined) return isRandom(value, 6) && /\d/.test(value)
      const endsSentence =
        verb !== ' to' && /^[.,;]?(?:[\r\n]|$)|^[.,;]/.test(match.input.substr(match.index + match[0].length, 2))
      return (
        quote !== undefined || isUnwordly(value) || /^\d{4,}$/.test(value) || (endsSentence && !PREDICATE.test(value))
      )
    },
  },
]
