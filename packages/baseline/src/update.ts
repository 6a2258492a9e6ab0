import {groupBy} from '@skillfence/project'
import {type Finding, isError} from '@skillfence/rule-kit'
import type {Baseline, Entry} from './format.js'
import {hasGrown, pair} from './pair.js'

/** New files for the rules that have none. A rule with no errors gets an empty one, so that it is never recorded later. */
export function record(baseline: Baseline, findings: Finding[], blockingRules: Iterable<string>): Baseline {
  const errors = errorsByRule(findings)
  const unrecorded = [...new Set([...blockingRules, ...errors.keys()])].filter((rule) => !baseline.has(rule))
  return new Map(unrecorded.map((rule) => [rule, errors.get(rule) ?? []]))
}

/** The files that change when dead entries go and measures come down. The entries of an unread file stay. */
export function prune(baseline: Baseline, findings: Finding[], unread: Set<string>): Baseline {
  const errors = errorsByRule(findings)
  const changed: Baseline = new Map()
  for (const [rule, entries] of baseline) {
    const {paired, unused} = pair(errors.get(rule) ?? [], entries)
    const spared = unused.filter(({subject}) => rule !== 'input' && unread.has(subject))
    const kept = paired.map(([now, entry]) => (hasGrown(now, entry) || now.measure === entry.measure ? entry : now))
    const isSame = spared.length === unused.length && kept.every((entry, index) => entry === paired[index]?.[1])
    if (!isSame) changed.set(rule, [...kept, ...spared])
  }
  return changed
}

function errorsByRule(findings: Finding[]): Baseline {
  const toEntry = ({subject, about, measure}: Finding): Entry => ({subject: subject.normalize(), about, measure})
  return new Map(
    [...groupBy(findings.filter(isError), ({rule}) => rule)].map(([rule, errors]) => [rule, errors.map(toEntry)])
  )
}
