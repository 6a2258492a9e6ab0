import {cached} from '@skillfence/project'
import {type Finding, isError, quote} from '@skillfence/rule-kit'
import {type Baseline, pathOfRule} from './format.js'
import {hasGrown, pair} from './pair.js'

/** The last stage: it drops the errors that are recorded, and reports the records that no longer fire. */
export class Postprocessor {
  readonly #bySubject = new Map<string, Baseline>()

  constructor(baseline: Baseline) {
    for (const [rule, entries] of baseline) {
      for (const entry of entries)
        cached(
          cached(this.#bySubject, entry.subject, () => new Map()),
          rule,
          () => []
        ).push(entry)
    }
  }

  get subjects(): string[] {
    return [...this.#bySubject.keys()]
  }

  /** `wasRun` says which rules ran on the subject. The entries of the others are not judged. */
  apply(subject: string, findings: Finding[], wasRun: (rule: string) => boolean): Finding[] {
    const recorded = this.#bySubject.get(subject.normalize()) ?? new Map<string, never>()
    const kept = findings.filter((finding) => !isError(finding) || !recorded.has(finding.rule))
    for (const [rule, entries] of recorded) {
      const {paired, extra, unused} = pair(
        findings.filter((finding) => finding.rule === rule && isError(finding)),
        entries
      )
      const grown = paired.filter(([finding, entry]) => hasGrown(finding, entry))
      kept.push(
        ...extra,
        ...grown.map(([finding, {measure}]) => ({
          ...finding,
          problem: `${finding.problem} (the baseline allows ${measure})`
        }))
      )
      for (const {about} of wasRun(rule) ? unused : []) {
        const problem = `the entry ${quote(about)} in ${pathOfRule(rule)} no longer fires`
        kept.push({
          subject,
          rule: 'baseline',
          severity: 'error',
          problem,
          advice: 'run `skillfence baseline prune`',
          about: `${rule} ${about}`
        })
      }
    }
    return kept
  }
}
