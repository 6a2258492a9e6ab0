import {type Baseline, record} from '@skillfence/baseline'
import {blockingRules} from '@skillfence/config'
import {inspect, type Run, select, withConfig} from '@skillfence/remark-preset-lint/engine'
import type {Finding} from '@skillfence/rule-kit'
import {sweep} from './sweep.js'

export interface Survey {
  subjects: string[]
  findings: Finding[]
  unread: Set<string>
}

/** All that the rules find in a project, whatever its baseline holds. */
export function survey(run: Run): Survey {
  const subjects = withConfig(run, select(run, ''))
  const results = sweep(
    subjects.map((subject) => ({run, subject})),
    ({subject}) => inspect(run, subject)
  )
  const unread = subjects.filter((_, index) => results[index]?.unread).map((subject) => subject.normalize())
  return {subjects, findings: results.flatMap(({findings}) => findings), unread: new Set(unread)}
}

export function newBaselineFiles(run: Run, {findings}: Survey): Baseline {
  return record(run.baseline, findings, blockingRules(run.config.layout))
}

export function countEntries(baseline: Baseline): number {
  return [...baseline.values()].reduce((sum, entries) => sum + entries.length, 0)
}
