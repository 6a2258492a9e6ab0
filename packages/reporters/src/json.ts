import {type Finding, isError, messageOf} from '@skillfence/core'
import {toReporter} from './format.js'
import {toJson} from './inert.js'

export function format(findings: Finding[]): string {
  return toJson(jsonOfFindings(findings))
}

export function jsonOfFindings(findings: Finding[]): object {
  const errors = findings.filter(isError).length
  return {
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
      ruleName: finding.ruleInfo?.name ?? finding.rule,
      id: finding.id ?? null,
      severity: finding.severity,
      message: messageOf(finding)
    }))
  }
}

export default toReporter(format)
