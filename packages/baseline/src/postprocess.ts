import {cached, type Finding, isError, lacksDigest, quote} from '@skillfence/core'
import {type Baseline, type Entry, pathOfRule} from './format.js'
import {hasGrown, sortEntries} from './pair.js'

export interface Applied {
  /** What the baseline does not hold, and an error for each of its entries that no longer fires. */
  findings: Finding[]
  held: number
}

/** The last stage: it drops the errors that are recorded, and reports the records that no longer fire. */
export class Postprocessor {
  readonly #bySubject = new Map<string, Baseline>()
  readonly #commandFor: (subject: string) => 'prune' | 'update'

  /** `commandFor` names the command that deals with a stale entry of a file. */
  constructor(baseline: Baseline, commandFor: (subject: string) => 'prune' | 'update') {
    this.#commandFor = commandFor
    for (const [rule, entries] of baseline)
      for (const entry of entries)
        cached(
          cached(this.#bySubject, entry.subject, () => new Map()),
          rule,
          () => []
        ).push(entry)
  }

  get subjects(): string[] {
    return [...this.#bySubject.keys()]
  }

  /** `wasRun` says which rules ran on the subject. The entries of the others are not judged. */
  apply(subject: string, findings: Finding[], wasRun: (rule: string) => boolean): Applied {
    const recorded = this.#bySubject.get(subject.normalize())
    if (!recorded) return {findings, held: 0}
    const parts = [findings.filter((finding) => !isError(finding) || !recorded.has(finding.rule))]
    let held = 0
    for (const [rule, entries] of recorded) {
      const {paired, extra, stale} = sortEntries(
        entries,
        findings.filter((finding) => finding.rule === rule)
      )
      const grown = paired.filter(([finding, entry]) => hasGrown(finding, entry))
      held += paired.length - grown.length
      parts.push(
        extra,
        grown.map(([finding, {measure}]) => ({
          ...finding,
          problem: `${finding.problem} (the baseline allows ${measure})`
        })),
        stale.length > 0 && wasRun(rule) ? stale.map((entry) => this.#staleFinding(subject, rule, entry)) : []
      )
    }
    return {findings: parts.flat(), held}
  }

  #staleFinding(subject: string, rule: string, {about}: Entry): Finding {
    const entry = `the entry ${quote(about)} in ${pathOfRule(rule)}`
    const command = this.#commandFor(subject)
    const message = lacksDigest(rule, {about})
      ? {
          id: 'entry-without-digest',
          problem: `${entry} does not say which credential it stands for`,
          advice: 'run `skillfence baseline update`, which gives it the digest of the one that is committed'
        }
      : {
          id: 'stale-entry',
          problem: `${entry} no longer fires`,
          advice: `run \`skillfence baseline ${command}\`${command === 'update' ? ', which follows a renamed file' : ''}`
        }
    return {...message, subject, rule: 'baseline', severity: 'error', about: `${rule} ${about}`}
  }
}
