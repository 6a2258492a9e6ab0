import type {Field, Fields, Span} from '@skillfence/core'

// `key: value` on one line. The value is in quotes with no escape, or starts as a word or a version and has no `: ` or ` #`.
const entry =
  /([A-Za-z][\w-]{0,99})(: +)("[^"\\\r\n]*"|'[^'\r\n]*'|(?:(?:\d+-|<)?[A-Za-z]|\d+\.\d+\.)[^\r\n]*)(?:\r?\n|$)/y
const unsafe = /[^ -~\u00A1-\u2027\u2030-\uD7FF]|^[^"'].*(?:: | #|[: ]$)/
const keyword = /^(?:true|false|null)$/i

/**
 * Most frontmatter is a few plain lines, which this reads many times faster than the YAML library, and without loading
 * it. It gives nothing for anything else. A property test holds the two to the same result.
 */
export function parseSimpleYaml(text: string, span: Span): Fields | undefined {
  const source = text.slice(span.start, span.end)
  const value: Record<string, unknown> = {}
  const children: Field[] = []
  for (entry.lastIndex = 0; entry.lastIndex < source.length; ) {
    const start = span.start + entry.lastIndex
    const [, key, separator = '', raw = ''] = entry.exec(source) ?? []
    if (!key || key in value || keyword.test(key) || unsafe.test(raw)) return undefined
    const plain = raw[0] !== '"' && raw[0] !== "'"
    if (keyword.test(raw) && raw !== 'true' && raw !== 'false') return undefined
    value[key] = plain ? (keyword.test(raw) ? raw === 'true' : raw) : raw.slice(1, -1)
    const valueStart = start + key.length + separator.length
    const at = {start: valueStart, end: valueStart + raw.length}
    children.push({key, keyAt: {start, end: start + key.length}, value: value[key], at, children: [], plain})
  }
  return children.length > 0
    ? {status: 'ok', root: {key: '', keyAt: span, value, at: span, children, plain: false}}
    : undefined
}
