import {check, kindsWithTotals, type Run, select, withConfig} from '@skillfence/remark-preset-lint/engine'
import {compareFindings, type Finding, isError, plural} from '@skillfence/rule-kit'
import {sweep} from './sweep.js'
import type {Target} from './targets.js'

/** The findings of some targets, sorted, with their paths as the output shows them. */
export function checkTargets(targets: Target[]): Finding[] {
  const jobs = targets.flatMap(({run, subjects, prefix}) => {
    const totalsOf = kindsWithTotals(run, subjects)
    return subjects.map((subject) => ({run, subject, prefix, totalsOf}))
  })
  const findings = sweep(jobs, ({run, subject, prefix, totalsOf}) => {
    const found = check(run, subject, {totalsOf})
    return prefix ? found.map((finding) => ({...finding, subject: prefix + subject})) : found
  })
  return findings.flat().sort(compareFindings)
}

export function checkProject(run: Run): Finding[] {
  return checkTargets([{run, subjects: withConfig(run, select(run, '')), prefix: ''}])
}

export function summaryOf(findings: Finding[], targets: Target[]): string {
  const errors = findings.filter(isError).length
  const checked = targets.flatMap(({run, subjects}) =>
    subjects.filter((subject) => run.project.kinds.of(subject) !== undefined)
  )
  return `${plural(errors, 'error')}, ${plural(findings.length - errors, 'warning')} in ${plural(checked.length, 'path')}`
}
