import {type Finding, groupsOf, messageOf, sum, unique} from '@skillfence/core'
import {toReporter} from './format.js'
import {inert} from './inert.js'

/** GitHub shows this many errors of a step, and as many warnings. */
const shown = 10

export function format(findings: Finding[]): string {
  const lines = findings.map(
    (finding) => `::${finding.severity} ${propertiesOf(finding)}::${escapeData(messageOf(finding))}\n`
  )
  const more = sum(groupsOf(findings, ({severity}) => severity).map(({length}) => Math.max(length - shown, 0)))
  return (
    lines.join('') +
    (more > 0
      ? `::notice title=skillfence::${more} more past GitHub's limit of ${shown} annotations. The log of this step has them all.\n`
      : '')
  )
}

function propertiesOf({subject, inRepository = subject, position, rule, ruleInfo}: Finding): string {
  const {start, end} = position ?? {}
  // GitHub takes columns only for an annotation on one line.
  const columns = start?.line === end?.line ? {col: start?.column, endColumn: end?.column} : {}
  return Object.entries({
    file: inRepository,
    line: start?.line,
    endLine: end?.line,
    ...columns,
    title: ['skillfence', ...unique([rule, ruleInfo?.name ?? rule])].join(' ')
  })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${escapeData(String(value)).replace(/[:,]/g, encodeURIComponent)}`)
    .join(',')
}

function escapeData(text: string): string {
  return inert(text.replace(/[%\r\n]/g, encodeURIComponent))
}

export default toReporter(format)
