import {type Document, findFrontmatter, isRecord, quote, type Report, spanOfMatch} from '@skillfence/rule-kit'
import {inQuotes, offerQuotes, readsAsYaml} from './quoting.js'

const about = 'syntax'

/** The one reason why a file's fields cannot be read, if there is any. */
export function syntaxProblem(file: Document, optional: boolean): Report | undefined {
  const {fields} = file
  if (fields.status === 'absent') return absence(file, optional)
  if (fields.status === 'ok' && !isRecord(fields.root.value)) {
    return {at: fields.root.at, problem: 'the fields are not a map', advice: 'write each one as `key: value`', about}
  }
  if (fields.status !== 'invalid') return undefined
  const at = file.lines.around(fields.offset)
  const reason = fields.reason.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())
  const invalid = file.format === 'json' ? 'invalid JSON' : 'invalid YAML'
  if (/^[\w-]+:\u00A0|^ *\u00A0/m.test(file.text.slice(0, file.bodyStart || undefined))) {
    return {at, problem: `${invalid} (a no-break space stands for a space)`, advice: 'type a plain space', about}
  }
  if (file.format === 'json') return {at, problem: `${invalid} (${reason})`, advice: 'mend the syntax', about}
  return (
    unquotedValue(file, fields.offset) ?? {at, problem: `invalid YAML (${reason})`, advice: adviceFor(reason), about}
  )
}

function absence({text}: Document, optional: boolean): Report | undefined {
  if (/^---[ \t]*[\r\n]\s*[\w-]+:/.test(text)) {
    return {problem: 'the frontmatter is never closed', advice: 'end it with a `---` line', about}
  }
  if (/^(?:\s|<!--(?:[^-]|-(?!->))*-->)+---[ \t]*[\r\n]+[\w-]+:/.test(text)) {
    return {
      problem: 'the frontmatter does not start the file, so hosts skip it',
      advice: 'remove all that is before `---`',
      about
    }
  }
  return optional
    ? undefined
    : {problem: 'no frontmatter', advice: 'start the file with its fields between `---` lines', about}
}

function adviceFor(reason: string): string {
  if (reason.includes('tab')) return 'indent with spaces'
  return reason.includes('twice') ? 'keep one' : 'mend the indentation or the brackets, or put the value in quotes'
}

// A key, and a value that is not a block scalar, with the lines that continue it.
const keyAndValue = /^( *)([\w-]+):[ \t]+(?![|>][-+\d]*\s)(\S.*(?:(?:\r\n|\r|\n)+\1[ \t]+\S.*)*)/gm

/** Most broken frontmatter is prose with a colon or a bracket in it, which quotes mend. */
function unquotedValue(file: Document, offset: number): Report | undefined {
  const {start, end} = findFrontmatter(file.text)?.yaml ?? {start: 0, end: file.text.length}
  for (const match of file.text.slice(start, end).matchAll(keyAndValue)) {
    const [, indent = '', key = '', raw = ''] = match
    const entry = spanOfMatch(match, start)
    if (offset < entry.start || offset > entry.end) continue
    const value = raw.trimEnd()
    const startsQuoted = /^["']/.test(value)
    // An indented line that reads as a key of its own is more likely a slip of indentation than prose.
    const holdsKey = /[\r\n][ \t]+[a-z][\w-]*:\s/.test(value) && !/^[^\r\n]*: |<\w+>/.test(value)
    if (holdsKey || readsAsYaml(`key: ${value}`) || !readsAsYaml(`key: ${inQuotes(value)}`)) return undefined
    // A bracket that never closes is a list or a map with a slip in it, and quotes would make it text.
    if (/^(?:\[[^\]]*|\{[^}]*)$/.test(value)) return undefined
    const valueStart = entry.end - raw.length
    const offer = offerQuotes(file, entry.start + indent.length, {start: valueStart, end: valueStart + value.length})
    return {
      ...(startsQuoted ? {at: offer.at} : offer),
      problem: `invalid YAML in the value of ${quote(key)}`,
      advice: startsQuoted
        ? 'close the quotes at its end, and escape those inside it'
        : 'put the whole value in quotes',
      about
    }
  }
  return undefined
}
