import {type Finding, messageOf} from '@skillfence/rule-kit'
import {toReporter} from './format.js'
import {inert} from './line.js'

export function format(findings: Finding[]): string {
  return findings
    .map((finding) => `::${finding.severity} ${propertiesOf(finding)}::${escapeData(messageOf(finding))}\n`)
    .join('')
}

function propertiesOf({subject, position, rule}: Finding): string {
  const {start, end} = position ?? {}
  // GitHub takes columns only for an annotation on one line.
  const columns = start?.line === end?.line ? {col: start?.column, endColumn: end?.column} : {}
  return Object.entries({file: subject, line: start?.line, endLine: end?.line, ...columns, title: `skillfence ${rule}`})
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${escapeData(String(value)).replace(/[:,]/g, encodeURIComponent)}`)
    .join(',')
}

function escapeData(text: string): string {
  return inert(text.replace(/[%\r\n]/g, encodeURIComponent))
}

export default toReporter(format)
