import {ancestorsOf, isFolder} from '@skillfence/project'
import {type Finding, quote} from '@skillfence/rule-kit'
import {type Baseline, type Entry, pathOfRule} from './format.js'
import {hasGrown, pair} from './pair.js'

export interface Past {
  ref: string
  baseline: Baseline
  /** The rules that could make errors then. */
  blockingRules: Set<string>
  /** From each renamed file's new path to its old one. */
  renames: Map<string, string>
  /** The files that are new or different since. */
  changed: Set<string>
}

/** An error for each entry that the baseline has gained or loosened. */
export function compare(baseline: Baseline, past: Past): Finding[] {
  const formerPath = formerPaths(past.renames)
  return [...baseline].flatMap(([rule, entries]) => {
    const before = past.baseline.get(rule)
    if (!before && !past.blockingRules.has(rule)) return []
    // A project's first baseline may hold the drift of the files that it has not touched.
    const judged = past.baseline.size > 0 ? entries : entries.filter(({subject}) => isTouched(subject, past.changed))
    const known = new Set(before?.map(({subject}) => subject))
    const asBefore = judged.map((entry) => {
      const former = formerPath.get(entry.subject)
      return {...entry, entry, subject: former !== undefined && known.has(former) ? former : entry.subject}
    })
    const {paired, extra} = pair(asBefore, before ?? [])
    const report = ({subject, about}: Entry, change: string): Finding => ({
      subject,
      rule: 'baseline',
      severity: 'error',
      problem: `the entry ${quote(about)} in ${pathOfRule(rule)} ${change} since ${past.ref}`,
      advice: 'the baseline may only shrink, so mend the finding instead',
      about: `${rule} ${about}`
    })
    return [
      ...extra.map(({entry}) => report(entry, 'is new')),
      ...paired
        .filter(([now, then]) => hasGrown(now, then))
        .map(([now, then]) => report(now.entry, `went from ${then.measure} to ${now.measure ?? 'no limit'}`))
    ]
  })
}

/** Git tracks files only, so a folder counts as renamed when a file moved with it. */
function formerPaths(renames: Map<string, string>): Map<string, string> {
  const former = new Map(renames)
  for (const [now, then] of renames) {
    for (const folder of ancestorsOf(now)) {
      const rest = now.slice(folder.length)
      const was = then.slice(0, -rest.length)
      if (then.endsWith(`/${rest}`) && was !== folder) former.set(folder, was)
    }
  }
  return former
}

function isTouched(subject: string, changed: Set<string>): boolean {
  return isFolder(subject) ? [...changed].some((path) => path.startsWith(subject)) : changed.has(subject)
}
