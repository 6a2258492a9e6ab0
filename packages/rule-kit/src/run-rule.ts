import type {Document, Project} from '@skillfence/project'
import {type Finding, isError, toFinding} from './finding.js'
import type {Report, Rule} from './rule.js'
import type {Tier} from './tiers.js'

export function canRead({reads}: Rule, file: Document): boolean {
  if (reads === 'path') return true
  if (reads === 'markdown') return file.format === 'markdown'
  return file.format !== 'folder' && (reads === 'text' || file.format !== 'other')
}

export function runRule(
  rule: Rule,
  tiers: Tier[],
  file: Document,
  project: Project,
  examined: (references: number) => void = () => {}
): Finding[] {
  return overTiers(file, rule, tiers, ({options}, report) => rule.check({file, options, project, report, examined}))
}

/** Runs a check once a tier. Where several tiers make the same finding, the gravest stays, or else the first. */
export function overTiers(
  subject: Document,
  rule: Rule,
  tiers: Tier[],
  check: (tier: Tier, report: (report: Report) => void) => void
): Finding[] {
  const findings = new Map<string, Finding>()
  for (const tier of tiers) {
    const repeats = new Map<string, number>()
    check(tier, (report) => {
      const finding = toFinding(subject, rule.id, tier.severity, report)
      const identity = `${finding.position?.start.line}\0${finding.about}`
      repeats.set(identity, (repeats.get(identity) ?? 0) + 1)
      const key = `${identity}\0${repeats.get(identity)}`
      const earlier = findings.get(key)
      if (!earlier || (isError(finding) && !isError(earlier))) findings.set(key, finding)
    })
  }
  return [...findings.values()]
}
