import {type Finding, isError, quote} from '@skillfence/core'
import {type Baseline, type Entry, pathOfRule} from './format.js'
import {hasGrown, pair} from './pair.js'
import {type Allowance, byRule, cappedBy, type Found} from './update.js'

/** A subject, an `about` and a measure that pass because of one entry. */
type Passed = Entry & {entry: Entry}

/**
 * An error for each entry that lets more pass than the older tree had. Say that a file had 120 lines then. An entry of 130
 * is too much if the file has grown to 130. It is also too much if the file is still 120, since it could then grow unseen,
 * unless the older baseline had 130 already.
 */
export function excess(baseline: Baseline, found: Found, earlier: Allowance, ref: string): Finding[] {
  const [errorsNow, errorsThen] = [byRule(found.findings.filter(isError)), byRule(earlier.findings.filter(isError))]
  return [...baseline].flatMap(([rule, entries]) => {
    const oldErrors = errorsThen.get(rule) ?? []
    const {paired, unused} = pair(errorsNow.get(rule) ?? [], entries)
    const passingNow = paired.map(([error, entry]): Passed => ({...cappedBy(error, entry), entry}))
    const recorded = [
      ...paired.map(([error, entry]): Passed => ({...entry, about: error.about, entry})),
      ...unused.map((entry) => ({...entry, entry}))
    ]
    const changes = new Map([
      ...increases(passingNow, oldErrors),
      ...increases(recorded, largerOfEach(oldErrors, earlier.baseline.get(rule) ?? []))
    ])
    return [...changes].map(
      ([{subject, about}, change]): Finding => ({
        subject,
        rule: 'baseline',
        severity: 'error',
        problem: `the entry ${quote(about)} in ${pathOfRule(rule)} ${change} since ${ref}`,
        advice: `the baseline may only shrink, so fix the finding, and run \`skillfence baseline update --against ${ref}\``,
        about: `${rule} ${about}`
      })
    )
  })
}

function increases(passed: Passed[], allowed: Entry[]): [Entry, change: string][] {
  const {paired, extra} = pair(passed, allowed)
  const grown = paired.filter(([one, was]) => hasGrown(one, was))
  return [
    ...extra.map(({entry}): [Entry, string] => [entry, 'is new']),
    ...grown.map(([{entry, measure}, was]): [Entry, string] => [
      entry,
      `went from ${was.measure} to ${measure ?? 'no limit'}`
    ])
  ]
}

/** All errors and entries. Of an error and the entry for it, only the one with the larger measure is kept. */
function largerOfEach(errors: Entry[], entries: Entry[]): Entry[] {
  const {paired, extra, unused} = pair(errors, entries)
  return [...paired.map(([error, entry]) => (hasGrown(error, entry) ? error : entry)), ...extra, ...unused]
}
