import {type Finding, isError, messageOf} from '@skillfence/rule-kit'
import {toReporter} from './format.js'
import {inert} from './line.js'

/** JSON in which no character can steer a terminal or a CI runner. The escapes read back as the same text. */
export function toJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2).split('\n').map(inert).join('\n')}\n`
}

export function format(findings: Finding[]): string {
  const errors = findings.filter(isError).length
  return toJson({
    version: 1,
    errors,
    warnings: findings.length - errors,
    findings: findings.map((finding) => ({
      file: finding.subject,
      line: finding.position?.start.line ?? null,
      column: finding.position?.start.column ?? null,
      endLine: finding.position?.end.line ?? null,
      endColumn: finding.position?.end.column ?? null,
      rule: finding.rule,
      severity: finding.severity,
      message: messageOf(finding)
    }))
  })
}

export default toReporter(format)
