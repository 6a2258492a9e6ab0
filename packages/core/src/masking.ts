// Keeps credentials out of all output. Only literal text is masked: what a shell would run stays in sight.

import {credentialsIn} from './credentials.js'
import {isReviewed, looksRandom, namesSecret} from './secret-shapes.js'

const hidden = '[secret]'

/** A variable, a blank to fill in, a switch, a permission rule's decision or a mask. */
const notLiteral = /^(?:[$<{[%]|(?:true|false|yes|no|on|off|null|allow|ask|deny|read|\d{1,3})?$)/i
const pathOrAddress = /^(?:\.{1,2}\/|~\/|\/[a-z][\w.-]*(?:\/|$)|[A-Z]:\\|[a-z][\w+.:-]{0,30}:\/\/)/

/** A literal word, to its closing quote if it is quoted. It ends where a shell could start another command. */
const literal = String.raw`(?:(?<=")(?:[^\s"\x60$\\]|\$(?!\())+(?=\\?")|(?<=')[^\s']+(?=')|(?<=["'])[^\s"'\x60$;|&\\][^\n\u2028"'\x60$;|&\\]*(?=\\?["'])|[^\s"'\x60;|&<>()\\]+)`
const quoteMark = String.raw`(?:\\?["'])?`
/** What parts two arguments, in a shell line or in a JSON list. */
const gap = String.raw`${quoteMark}(?:[ \t\u2028]{1,9}|(?<=["']),\s{0,40})${quoteMark}`
const laterArgument = String.raw`\b[^\n;|&]{0,300}?[\s"']`

const privateKey = /(PRIVATE KEY-----)(?:(?:\\[rn]|\s){1,20}[+-]?[\w+/=]{4,})+/g
const address = /(?<![\w+.-])([a-z][\w+.-]{0,30}:\/\/)(?:([^\s/"'`]{1,999})@)?([^\s/"'`?#]*)([^\s"'`<>()\\|]*)/gi
const assignment = new RegExp(String.raw`(?<![\w.-])([\w.-]{1,99})(=${quoteMark})(?=(${literal}))`, 'g')
const flag = new RegExp(String.raw`(?<![\w-])(--?[a-z][\w-]{1,60})(${gap})(?!-)(?=(${literal}))`, 'gi')
const pair = new RegExp(String.raw`(?<![\w.-])([\w.-]{1,99})(\\?"?(?: = |: ?)\\?")(?=(${literal})\\?")`, 'g')
const header = new RegExp(
  String.raw`((?<![\w-])(?:-H|--headers?)(?:=${quoteMark}|${gap})|(?<![\w-])(?=Authorization:|Cookie:|X-[\w-]{1,60}:|api[-_]?key:|[\w-]{1,40}-token:))([\w-]{1,60})(: ?(?:(?:Bearer|Basic|Token) )?)(?!(?:Bearer|Basic|Token) )((?:[^\s"'\x60$\\;|&]|; (?=[\w-]+=))+)`,
  'gi'
)

/** Many issuers start a token with their own letters. One that is cut short or mistyped still gives most of itself away. */
const prefixed =
  /(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-|[sr]k[_-]|xox[a-z]-|hf_|gsk_|xai-|pypi-|whsec_|sbp_|ntn_|sntry[su]_|dop_v1_|AIza|eyJ)[\w-]{16,}(?:\.[\w-]{12,})*/g
const bareValue = /(?<![\w.-])([\w.-]{1,99})(: +`?)(?=([\w+/=.-]{12,}))/g

/** Where a credential stands by the custom of one program or scheme. Group 1 stays. */
const customs = [
  String.raw`(\bBearer )(?=[\w.~+/=-]{0,99}\d|[\w.~+/=-]{16})[\w.~+/=!-]{6,}`,
  String.raw`([\s"'](?:-u|--user|--proxy-user)(?:=|${gap})?[\w.@-]{1,99}:)(?!\d+\b|[$[])[^\s"'\x60;|&\\]+`,
  String.raw`(\b(?:mysql|mariadb)\w*${laterArgument}-p${quoteMark})(?![$[])${literal}`,
  String.raw`(\b(?:sshpass|login|mongo\w*)${laterArgument}-p${gap})(?![$[])${literal}`,
  String.raw`(\b(?:redis-cli${laterArgument}-a|sqlcmd${laterArgument}-P)${gap})(?![$[])${literal}`
].map((source) => new RegExp(source, 'g'))

/** Whether a value is to be masked. `text` is all that it stands in. */
type Test = (name: string, value: string, text: string) => boolean

const isSuspect: Test = (name, value) => namesSecret(name) || looksRandom(value.replace(/(?<=^\w+)=[^=].*/, ''))

/** A line that sets `TOOL=rm` and then runs `$TOOL` cannot be reviewed without the value. */
const isUnneeded: Test = (name, value, text) =>
  isSuspect(name, value, text) ||
  !(name.startsWith('-') || isReviewed(name) || (text.length < 9999 && text.replaceAll('${', '$').includes(`$${name}`)))

/** A value is only looked ahead at, so that one which stays is searched too, as in `--env=KEY=value`. */
function withoutValues(text: string, pattern: RegExp, hides: Test): string {
  let result = ''
  let copied = 0
  for (const {0: lead, 1: name = '', 3: value = '', index} of text.matchAll(pattern)) {
    if (index < copied || notLiteral.test(value) || pathOrAddress.test(value) || !hides(name, value, text)) continue
    result += text.slice(copied, index + lead.length) + hidden
    copied = index + lead.length + value.length
  }
  return result + text.slice(copied)
}

function withoutRandomParts(text: string): string {
  return text.replace(/[\w+-]{12,}(?:\.[\w+-]{12,})*=*/g, (part) => (looksRandom(part) ? hidden : part))
}

/** On a site that hosts code, a hash in the path is the commit that is pinned. */
const codeHost = /(?:^|\.)(?:github(?:usercontent)?\.com|gitlab\.com|bitbucket\.org|codeberg\.org)$/

function withoutSecretParts(_: string, scheme: string, login: string | undefined, host: string, rest: string): string {
  const [user = '', ...password] = login?.split(':') ?? []
  const isPlain = notLiteral.test(user) || user === 'git' || (password.length > 0 && !looksRandom(user))
  const after = password.length === 0 ? '' : `:${/^[$<{[]/.test(password.join(':')) ? password.join(':') : hidden}`
  const [path = '', query = ''] = rest.split(/(?=\?)(.*)/s)
  const shownPath = codeHost.test(host) ? path : withoutRandomParts(path)
  return `${scheme}${login === undefined ? '' : `${isPlain ? user : hidden}${after}@`}${host}${shownPath}${withoutRandomParts(query)}`
}

function maskedWith(text: string, hides: Test): string {
  const keyless = text.replace(privateKey, `$1${hidden}`)
  let rest = credentialsIn(keyless).reduce((rest, {secret}) => rest.replaceAll(secret, hidden), keyless)
  rest = rest.replace(prefixed, (token) => (looksRandom(token) ? hidden : token))
  if (rest.includes(': '))
    rest = withoutValues(rest, bareValue, (name, value) => namesSecret(name) && looksRandom(value))
  if (rest.includes('://')) rest = rest.replace(address, withoutSecretParts)
  if (rest.includes('=')) rest = withoutValues(rest, assignment, hides)
  if (/(?:^|[\s"'`])-|Bearer/.test(rest))
    rest = customs.reduce(
      (rest, custom) => rest.replace(custom, `$1${hidden}`),
      withoutValues(rest, flag, (name) => namesSecret(name))
    )
  if (/(?:: ?| = )\\?"/.test(rest)) rest = withoutValues(rest, pair, (name) => namesSecret(name))
  if (!/-H|--header|(?:authorization|cookie|key|token|\bx-[\w-]{1,60}):/i.test(rest)) return rest
  return rest.replace(header, (whole, lead, name, middle, value) =>
    notLiteral.test(value) || isReviewed(name) || (lead === '' && !isSuspect(name, value, rest))
      ? whole
      : lead + name + middle + hidden
  )
}

/**
 * Any text, less each credential that its shape or its place gives away: a known issuer's token, a part of an address,
 * or what follows `--password`. Mask before you cut, since half a token is known by neither.
 */
export function masked(text: string): string {
  return maskedWith(text, isSuspect)
}

/** A commit or an image that is pinned by its hash, which is what a reviewer looks for. */
const pin = /(?:[@#]|sha\d+[:-])$/

/**
 * A command line or an address from a host's file. Beyond what `masked` does, it shows the value of a variable only where
 * a reviewer needs it, and no argument that looks generated.
 */
export function maskedCommand(line: string): string {
  return maskedWith(line, isUnneeded).replace(/[\w+/.:~-]{12,}=*/g, (word, index: number, text: string) => {
    if (word.includes('://') || pin.test(text.slice(Math.max(index - 8, 0), index))) return word
    // A key may hold slashes, and must not pass for a path.
    const isPath =
      /[.:]/.test(word) || pathOrAddress.test(word) || (/[$}"]/.test(text[index - 1] ?? '') && word.startsWith('/'))
    return isPath || word.startsWith('--') ? withoutRandomParts(word) : looksRandom(word) ? hidden : word
  })
}

/** The value of a variable or a header. Its name says nothing of whether it is secret, so it is shown only if it is needed. */
function maskedVariable(name: string, value: string): string {
  const scheme = /^(?:Bearer|Basic|Token) /i.exec(value)?.[0] ?? ''
  const rest = value.slice(scheme.length)
  if (/^(?:\$\{?[\w:]+-?\}?|\{[\w:./~-]+\}|%\w+%)$/.test(rest) || (notLiteral.test(rest) && /^\w*$/.test(rest)))
    return value
  const isNeeded =
    pathOrAddress.test(rest) || /\$\(|^\$\{?\w+\}?\//.test(rest) || (isReviewed(name) && !namesSecret(name))
  return isNeeded ? maskedCommand(value) : scheme + hidden
}

const printed = new RegExp(String.raw`(\b(?:echo|printf)(?: -n| ["']?%s["']?)? ${quoteMark})(?![$[{])${literal}`, 'g')
const holdsVariables = /^env(?:ironment)?$|env_?vars$|headers$|^query_?params$|^set$/i
/** A character that no pattern takes for a part of a word, so that a list of arguments can be masked as one line. */
const separator = '\u2028'

function maskedArguments(words: string[]): string[] {
  const whole = words.map((word, index) =>
    /^-\w*-?\w/.test(words[index - 1] ?? '') && namesSecret(words[index - 1] ?? '') && !word.startsWith('-')
      ? maskedVariable('', word)
      : word.replaceAll(separator, ' ')
  )
  return maskedCommand(whole.join(separator)).split(separator)
}

/** A copy of any value from a host's file, fit to show. `keys` lead to it, as `['env', 'DB_PASS']` or `'env.DB_PASS'`. */
export function maskedValue(keys: string | readonly string[], value: unknown): unknown {
  const path = typeof keys === 'string' ? keys.split('.') : keys
  const name = path.at(-1) ?? ''
  const isVariable = path.slice(0, -1).some((key) => holdsVariables.test(key))
  if (Array.isArray(value))
    return value.length > 0 && !isVariable && !namesSecret(name) && value.every((item) => typeof item === 'string')
      ? maskedArguments(value)
      : value.map((item) => maskedValue(path, item))
  if (typeof value === 'object' && value !== null)
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, maskedValue([...path, key], item)]))
  if (typeof value !== 'string' && typeof value !== 'number') return value
  const text = String(value)
  if (/^(?:sha|commit|rev|ref|version)$/.test(name) && !isVariable && /^[\da-f]{7,64}$/.test(text)) return value
  // A command that gets a key or headers may simply print them.
  const shown =
    isVariable || namesSecret(name) || (name === 'default' && /^inputs\b/.test(path[0] ?? ''))
      ? maskedVariable(name, text)
      : maskedCommand(/key|token|auth|credential|header/i.test(name) ? text.replace(printed, `$1${hidden}`) : text)
  return shown === text ? value : shown
}

/** Masks in a text what `maskedValue` masks in a value that was read from it, for output that shows a file's own lines. */
export function maskedLike(text: string, value: unknown): string {
  const leavesOf = (tree: unknown): unknown[] =>
    typeof tree === 'object' && tree !== null ? Object.values(tree).flatMap(leavesOf) : [tree]
  const shown = leavesOf(maskedValue([], value))
  const spelt = (leaf: unknown): string => JSON.stringify(String(leaf)).slice(1, -1)
  return leavesOf(value)
    .flatMap((leaf, index) => (leaf === shown[index] || String(leaf).length < 4 ? [] : {leaf, mask: shown[index]}))
    .sort((left, right) => String(right.leaf).length - String(left.leaf).length)
    .reduce(
      (rest, {leaf, mask}) =>
        rest.replaceAll(spelt(leaf), () => spelt(mask)).replaceAll(String(leaf), () => String(mask)),
      text
    )
}
