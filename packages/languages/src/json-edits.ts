import {childOf, type Field, isRecord} from '@skillfence/core'
import {parseJson} from './json.js'
import {onOneLine, withMember, withoutMembers} from './json-members.js'

type Step = string | number

/** A place and its new value. The index -1 adds to a list, and `undefined` removes. */
export type JsonEdit = [path: Step[], value: unknown]

/** Edits the text in place. Comments, order and the layout of all that is not edited stay. */
export function withValues(text: string, edits: JsonEdit[]): string {
  return edits.reduce((source, [path, value]) => {
    const filled = source.trim() === '' ? '{}\n' : source
    const parsed = parseJson(filled, 'lenient')
    if (parsed.status !== 'ok') throw new Error('it is not valid JSON')
    return withValue(filled, parsed.root, path, value)
  }, text)
}

function withValue(text: string, holder: Field, [step, ...rest]: Step[], value: unknown): string {
  const {start, end} = holder.at
  if (step === undefined) return text.slice(0, start) + onOneLine(value) + text.slice(end)
  const isList = typeof step === 'number'
  if (!(isList ? Array.isArray(holder.value) : isRecord(holder.value)))
    throw new Error(`"${holder.key}" is not a ${isList ? 'list' : 'map'}`)
  const child = childOf(holder, String(step))
  if (child)
    return value === undefined && rest.length === 0
      ? withoutMembers(text, holder, child)
      : withValue(text, child, rest, value)
  if (value === undefined) return text
  const inner = rest.reduceRight((inside, key) => (typeof key === 'number' ? [inside] : {[key]: inside}), value)
  return withMemberLikeOthers(text, holder, `${isList ? '' : `${JSON.stringify(step)}: `}${onOneLine(inner)}`)
}

/** Puts a member last: on the holder's one line, or else on a line of its own. `member` has its key, if the holder is a map. */
function withMemberLikeOthers(text: string, holder: Field, member: string): string {
  const {start, end} = holder.at
  const last = holder.children.at(-1)
  if (/[\r\n]/.test(text.slice(start, end))) return withMember(text, holder, member)
  if (last) return `${text.slice(0, last.at.end)}, ${member}${text.slice(last.at.end)}`
  const isWholeFile = text.trim() === '{}'
  const eol = text.includes('\r\n') ? '\r\n' : '\n'
  return text.slice(0, start + 1) + (isWholeFile ? `${eol}  ${member}${eol}` : member) + text.slice(start + 1)
}
