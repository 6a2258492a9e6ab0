import type {Finding} from '@skillfence/core'
import {groupBy, isError, quote, unique} from '@skillfence/core'
import type {Baseline, Entry} from './format.js'
import {pathOfRule} from './format.js'
import {hasGrown, pair, sortEntries} from './pair.js'

/** All that the rules find in a project, whatever its baseline holds. */
export interface Found {
  findings: Finding[]
  /** Whether a rule had its say on a file. It has none on one that cannot be read, or if it is a plugin that was skipped. */
  wasRun(rule: string, subject: string): boolean
}

export function toEntry({subject, about, measure}: Entry): Entry {
  return {subject: subject.normalize(), about, measure}
}

function byRule(findings: Finding[]): Map<string, Finding[]> {
  return groupBy(findings, ({rule}) => rule)
}

/** New files for the rules that have none. A rule with no errors gets an empty one, so that it is never recorded later. */
export function record(baseline: Baseline, {findings}: Found, blockingRules: string[]): Baseline {
  const errors = byRule(findings.filter(isError))
  const unrecorded = unique([...blockingRules, ...errors.keys()]).filter((rule) => !baseline.has(rule))
  return new Map(unrecorded.map((rule) => [rule, (errors.get(rule) ?? []).map(toEntry)]))
}

/** The baseline with dead entries gone and measures brought down. `exists` tells which files are still there. */
export function prune(baseline: Baseline, found: Found, exists: (subject: string) => boolean): Baseline {
  const findings = byRule(found.findings)
  return new Map(
    [...baseline].map(([rule, entries]) => {
      const {paired, extra, softened, stale} = sortEntries(entries, findings.get(rule) ?? [])
      // The file is gone and the same error stands unrecorded elsewhere, so the file was probably renamed.
      const elsewhere = new Set(extra.map(({about}) => about))
      const spared = stale.filter(
        ({subject, about}) => !found.wasRun(rule, subject) || (!exists(subject) && elsewhere.has(about))
      )
      return [
        rule,
        [...paired.map(([now, entry]) => (hasGrown(now, entry) ? entry : toEntry(now))), ...softened, ...spared]
      ]
    })
  )
}

/** What an older tree had, under today's paths. */
export interface Allowance {
  /** Its findings under today's config. */
  findings: Finding[]
  baseline: Baseline
}

/** The baseline that holds just the errors that the older tree had too, each at the smaller of its two measures. */
export function update(baseline: Baseline, found: Found, earlier: Allowance): Baseline {
  const [now, then] = [byRule(found.findings), byRule(earlier.findings.filter(isError))]
  const updated: Baseline = new Map()
  for (const rule of unique([...baseline.keys(), ...now.keys()])) {
    const findings = now.get(rule) ?? []
    const {softened, stale} = sortEntries(baseline.get(rule) ?? [], findings)
    const idle = [...softened, ...stale.filter(({subject}) => !found.wasRun(rule, subject))]
    const old = pair(findings.filter(isError), then.get(rule) ?? []).paired.map(([error, was]) => ({
      ...toEntry(error),
      measure: hasGrown(error, was) ? was.measure : error.measure
    }))
    const known = pair(idle, earlier.baseline.get(rule) ?? []).paired.map(([entry, was]) =>
      hasGrown(entry, was) ? was : entry
    )
    if (baseline.has(rule) || old.length > 0) updated.set(rule, [...old, ...known])
  }
  return updated
}

/** An error for each entry that holds more than the older tree had. */
export function excess(baseline: Baseline, found: Found, earlier: Allowance, ref: string): Finding[] {
  const [now, then] = [byRule(found.findings), byRule(earlier.findings.filter(isError))]
  return [...baseline].flatMap(([rule, entries]) => {
    const report = ({subject, about}: Entry, change: string): Finding => ({
      subject,
      rule: 'baseline',
      severity: 'error',
      problem: `the entry ${quote(about)} in ${pathOfRule(rule)} ${change} since ${ref}`,
      advice: `the baseline may only shrink, so fix the finding, and run \`skillfence baseline update --against ${ref}\``,
      about: `${rule} ${about}`
    })
    const [errors, recorded] = [then.get(rule) ?? [], earlier.baseline.get(rule) ?? []]
    // What an entry lets through today is the error itself, up to the entry's measure.
    const holding = pair((now.get(rule) ?? []).filter(isError), entries).paired.map(([error, entry]) => ({
      ...entry,
      measure: hasGrown(error, entry) ? entry.measure : error.measure,
      entry
    }))
    const faults = new Map<Entry, Finding>()
    const judge = (items: (Entry & {entry: Entry})[], allowed: Entry[]): void => {
      const {paired, extra} = pair(items, allowed)
      for (const {entry} of extra) faults.set(entry, report(entry, 'is new'))
      for (const [item, was] of paired)
        if (hasGrown(item, was))
          faults.set(item.entry, report(item, `went from ${was.measure} to ${item.measure ?? 'no limit'}`))
    }
    judge(holding, errors)
    // An entry may keep the slack that it had then, and gain none.
    const both = pair(errors, recorded)
    const loosest = [
      ...both.paired.map(([error, entry]) => (hasGrown(error, entry) ? error : entry)),
      ...both.extra,
      ...both.unused
    ]
    judge(
      entries.map((entry) => ({...entry, entry})),
      loosest
    )
    return [...faults.values()]
  })
}
