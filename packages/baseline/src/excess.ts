import type {Finding} from '@skillfence/core'
import {isError, quote} from '@skillfence/core'
import type {Baseline, Entry} from './format.js'
import {pathOfRule} from './format.js'
import {hasGrown, pair} from './pair.js'
import type {Allowance, Found} from './update.js'
import {byRule, cappedBy} from './update.js'

/** What an entry lets through. */
type Claim = Entry & {entry: Entry}

/** An error for each entry that holds more than the older tree had. */
export function excess(baseline: Baseline, found: Found, earlier: Allowance, ref: string): Finding[] {
  const [errorsNow, errorsThen] = [byRule(found.findings.filter(isError)), byRule(earlier.findings.filter(isError))]
  return [...baseline].flatMap(([rule, entries]) => {
    const oldErrors = errorsThen.get(rule) ?? []
    const {paired, unused} = pair(errorsNow.get(rule) ?? [], entries)
    const held = paired.map(([error, entry]): Claim => ({...cappedBy(error, entry), entry}))
    const written = [
      ...paired.map(([error, entry]): Claim => ({...entry, about: error.about, entry})),
      ...unused.map((entry) => ({...entry, entry}))
    ]
    // Neither what an entry holds today, nor the slack that it leaves, may be more than there was.
    const changes = new Map([
      ...beyond(held, oldErrors),
      ...beyond(written, loosest(oldErrors, earlier.baseline.get(rule) ?? []))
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

function beyond(claims: Claim[], allowed: Entry[]): [Entry, change: string][] {
  const {paired, extra} = pair(claims, allowed)
  const grown = paired.filter(([claim, was]) => hasGrown(claim, was))
  return [
    ...extra.map(({entry}): [Entry, string] => [entry, 'is new']),
    ...grown.map(([{entry, measure}, was]): [Entry, string] => [
      entry,
      `went from ${was.measure} to ${measure ?? 'no limit'}`
    ])
  ]
}

/** Each error and entry of one time, at the larger measure where the two go together. */
function loosest(errors: Entry[], entries: Entry[]): Entry[] {
  const {paired, extra, unused} = pair(errors, entries)
  return [...paired.map(([error, entry]) => (hasGrown(error, entry) ? error : entry)), ...extra, ...unused]
}
