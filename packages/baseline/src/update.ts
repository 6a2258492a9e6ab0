// The three ways in which a baseline is rewritten. Only `record` cannot tell an old error from a new one, and `baseline check` does that for it.
import {type Finding, groupBy, isError, lacksDigest, unique} from '@skillfence/core'
import type {Baseline, Entry} from './format.js'
import {hasGrown, pair, sortEntries} from './pair.js'

/** All that the rules find in a project, whatever its baseline holds. */
export interface Found {
  findings: Finding[]
  /** Whether a rule had its say on a file. It has none on one that cannot be read, or if it is a plugin that was skipped. */
  wasRun(rule: string, subject: string): boolean
}

/** What an older tree had, under today's paths. */
export interface Allowance {
  /** Its findings under today's config. */
  findings: Finding[]
  baseline: Baseline
}

function toEntry({subject, about, measure}: Entry): Entry {
  return {subject: subject.normalize(), about, measure}
}

/** The entry for an item, at the smaller of its own measure and that of its limit. */
export function cappedBy(item: Entry, limit: Entry): Entry {
  return {...toEntry(item), measure: hasGrown(item, limit) ? limit.measure : item.measure}
}

export function byRule(findings: Finding[]): Map<string, Finding[]> {
  return groupBy(findings, ({rule}) => rule)
}

/** New files for the rules that have errors and no file. */
export function record(baseline: Baseline, {findings}: Found): Baseline {
  const unrecorded = byRule(findings.filter((finding) => isError(finding) && !baseline.has(finding.rule)))
  return new Map([...unrecorded].map(([rule, errors]) => [rule, errors.map(toEntry)]))
}

/** The baseline with dead entries gone and measures brought down. `exists` tells which files are still there. */
export function prune(baseline: Baseline, found: Found, exists: (subject: string) => boolean): Baseline {
  const findings = byRule(found.findings)
  const pruned: Baseline = new Map()
  for (const [rule, entries] of baseline) {
    const {paired, extra, softened, stale} = sortEntries(entries, findings.get(rule) ?? [])
    const unrecorded = new Set(extra.map(({about}) => about))
    // The file is gone, and the same error stands unrecorded elsewhere.
    const seemsRenamed = ({subject, about}: Entry): boolean => !exists(subject) && unrecorded.has(about)
    const spared = stale.filter(
      (entry) =>
        !found.wasRun(rule, entry.subject) || seemsRenamed(entry) || (lacksDigest(rule, entry) && extra.length > 0)
    )
    pruned.set(rule, [...paired.map(([error, entry]) => cappedBy(error, entry)), ...softened, ...spared])
  }
  return pruned
}

/** The baseline that holds just the errors that the older tree had too. */
export function update(baseline: Baseline, found: Found, earlier: Allowance): Baseline {
  const [findingsNow, errorsThen] = [byRule(found.findings), byRule(earlier.findings.filter(isError))]
  const updated: Baseline = new Map()
  for (const rule of unique([...baseline.keys(), ...findingsNow.keys()])) {
    const findings = findingsNow.get(rule) ?? []
    const oldErrors = alsoIn(findings.filter(isError), errorsThen.get(rule))
    // An entry holds no error today if its finding is a warning, or its rule had no say. It stays if it is not new.
    const {softened, stale} = sortEntries(baseline.get(rule) ?? [], findings)
    const resting = [...softened, ...stale.filter(({subject}) => !found.wasRun(rule, subject))]
    if (baseline.has(rule) || oldErrors.length > 0)
      updated.set(rule, [...oldErrors, ...alsoIn(resting, earlier.baseline.get(rule))])
  }
  return updated
}

/** Entries for those of today's items that were there before. */
function alsoIn(today: Entry[], before: Entry[] = []): Entry[] {
  return pair(today, before).paired.map(([item, was]) => cappedBy(item, was))
}
