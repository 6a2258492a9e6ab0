import type {Finding} from '@skillfence/core'
import {isError, messageOf, printable} from '@skillfence/core'

/** CI runners obey a line that starts with `::`, and `##[` or `##vso[` anywhere in one. */
export function inert(text: string): string {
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
  return `${JSON.stringify(value, undefined, 2).split('\n').map(inert).join('\n')}\n`
}
