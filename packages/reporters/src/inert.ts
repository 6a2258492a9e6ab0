import {type Finding, isError, masked, messageOf, printable} from '@skillfence/core'

/** All output passes here. It repeats no credential, and can steer no terminal and no CI runner. */
export function inert(text: string): string {
  return escaped(masked(text))
}

/** CI runners obey a line that starts with `::`, and `##[` or `##vso[` anywhere in one. */
function escaped(text: string): string {
  return printable(text)
    .replace(/^(\s*):(?=:)/, '$1\\u003a')
    .replace(/##(?=(?:vso)?\[)/g, '#\\u0023')
}

export function lineOf(finding: Finding): string {
  return inert(`${headOf(finding)}${isError(finding) ? ' ' : ': '}${messageOf(finding)}`)
}

/** A finding's line as far as its severity. */
export function headOf(finding: Finding): string {
  const {subject, position, rule} = finding
  return `${position ? `${subject}:${position.start.line}` : subject} ${rule}${isError(finding) ? '' : ' warning'}`
}

export function linesOf(findings: Finding[]): string {
  return findings.map((finding) => `${lineOf(finding)}\n`).join('')
}

/** JSON in which no character can steer a terminal or a CI runner. The escapes read back as the same text. */
export function toJson(value: unknown): string {
  const withoutSecrets = (_: string, item: unknown): unknown => (typeof item === 'string' ? masked(item) : item)
  return `${JSON.stringify(value, withoutSecrets, 2).split('\n').map(escaped).join('\n')}\n`
}
