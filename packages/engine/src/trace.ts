// Traces a change to the findings that it may have moved, so that the hook need not check the whole project twice.
// The changed path is checked by all its rules. Any other is checked by a rule whose `affectedBy` points at it.

import {
  ancestorsOf,
  type Change,
  cached,
  changesFields,
  configName,
  escapeRegExp,
  type Project,
  type Reach,
  type Rule,
  readTier,
  toList
} from '@skillfence/core'
import {folderRecordedBy, isInstalled} from '@skillfence/model'
import {changesFrom} from './changes.js'
import type {Run} from './open.js'
import {hasTotals, select} from './select.js'

/** For each subject, the ids of the rules to run again, or `all`. */
export type Affected = Map<string, Set<string> | 'all'>

/** A rule that reads other files, as it is set on one kind. */
interface Watcher {
  kind: string
  rule: Rule
  options: Record<string, unknown>
}

/** `earlier` has each state that the project may have been in. `unknown` has the files whose earlier text is not known. */
export function trace(now: Run, earlier: Run[], written: string[], unknown: Set<string>): Affected {
  const affected: Affected = new Map()
  const add = (subject: string, {rule}: Watcher): void => {
    const rules = cached(affected, subject, () => new Set<string>())
    if (rules !== 'all') rules.add(rule.id)
  }
  const watchers = watchersOf(now)
  for (const before of earlier) {
    for (const path of written) {
      const isCertain = !unknown.has(path)
      for (const change of changesFrom(path, now.project, before.project, isCertain)) {
        affected.set(change.path, 'all')
        if (change.kind !== undefined && hasTotals(now.ruleMap, change.kind) && changesFields(change))
          affected.set(configName, 'all')
        // A lock says whose a file is, and so how much is told of it.
        const recorded = folderRecordedBy(change.path)
        for (const subject of recorded === undefined ? [] : select(now, recorded))
          if (isInstalled(before.project, subject)) affected.set(subject, 'all')
        for (const watcher of watchers)
          for (const subject of subjectsMovedBy(change, watcher, now, isCertain))
            if (isCertain || before.project.kinds.of(subject) === watcher.kind) add(subject, watcher)
      }
      for (const folder of ancestorsOf(path))
        if (now.project.kinds.of(folder) !== undefined) affected.set(folder, 'all')
    }
    // A registry is no subject, but it says which names exist.
    if (JSON.stringify(now.project.namespaces) !== JSON.stringify(before.project.namespaces))
      for (const watcher of watchers) for (const subject of now.project.kinds.paths(watcher.kind)) add(subject, watcher)
  }
  return affected
}

/** The hook tells only of errors, so a rule that is set to warn is left out. */
function watchersOf({ruleMap}: Run): Watcher[] {
  return ruleMap
    .settings((rule) => rule.affectedBy)
    .filter(({values}) => values.severity !== 'warning')
    .map(({kind, rule, values}) => ({kind, rule, options: readTier(rule, values, rule.id).tier.options}))
}

function subjectsMovedBy(change: Change, {kind, rule, options}: Watcher, {project}: Run, isCertain: boolean): string[] {
  return toList(rule.affectedBy?.({change, kind, options, project})).flatMap((reach) =>
    // A file whose earlier text is unknown looks new, which is too little reason to read the whole project.
    !reach || (reach.mentioning && !isCertain) ? [] : subjectsIn(project, kind, reach)
  )
}

function subjectsIn(project: Project, kind: string, {under, mentioning}: Reach): string[] {
  if (!project.listing.has(under) || mentioning?.length === 0) return []
  const paths = [...(project.kinds.of(under) === kind ? [under] : []), ...project.kinds.paths(kind, under)]
  if (!mentioning) return paths
  const pattern = new RegExp(mentioning.map(escapeRegExp).join('|'), 'i')
  return paths.filter((path) => pattern.test(project.file(path).text))
}
