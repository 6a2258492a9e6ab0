import {type Finding, isError, messageOf, printable} from '@skillfence/rule-kit'
import {toReporter} from './format.js'

/** CI runners obey a line that starts with `::`, and `##[` or `##vso[` anywhere in one. */
export function inert(text: string): string {
  return printable(text)
    .replace(/^(\s*):(?=:)/, '$1\\u003a')
    .replace(/##(?=(?:vso)?\[)/g, '#\\u0023')
}

export function lineOf(finding: Finding): string {
  const {subject, position, rule} = finding
  const place = position ? `${subject}:${position.start.line}` : subject
  return inert(`${place} ${rule} ${isError(finding) ? '' : 'warning: '}${messageOf(finding)}`)
}

export function format(findings: Finding[]): string {
  return findings.map((finding) => `${lineOf(finding)}\n`).join('')
}

export default toReporter(format)
