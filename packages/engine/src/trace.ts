// Traces a write to the findings that it may have moved, so that the hook need not check the whole project twice.

import type {Change, Finding, Reach} from '@skillfence/core'
import {
  ancestorsOf,
  cached,
  changesFields,
  compareFindings,
  configName,
  escapeRegExp,
  isError,
  isFolder,
  readTier,
  resolvePath,
  toList,
  unique
} from '@skillfence/core'
import type {LazyProject, Overlay, Renames} from '@skillfence/project'
import {noPlainFiles} from '@skillfence/project'
import {applyBaseline, runRules} from './check.js'
import {gained} from './compare.js'
import type {Run} from './open.js'
import {onTree} from './open.js'
import {hasTotals} from './select.js'

/** A write, as the project's files were before it. The run that goes with it has them as they are now. */
export interface WriteStates {
  /** Several when an edit could have been in several places. */
  before: Overlay[]
  /** The files whose earlier text cannot be known. They are hidden in `before`. */
  unknown: Set<string>
  renames: Renames
}

/** For each subject, the ids of the rules to run again, or `all`. */
type Affected = Map<string, Set<string> | 'all'>

export async function checkWrite(opened: Run, {before, unknown, renames}: WriteStates): Promise<Finding[]> {
  const earlier = before.map((overlay) => onTree(opened, opened.project.tree.under(overlay)))
  const [first] = earlier
  if (!first) return []
  const formerPath = (path: string): string => (isFolder(path) ? undefined : renames.formerPath(path)) ?? path
  const run = onTree(opened, opened.project.tree, {
    project: first.project,
    formerPath,
    renamedTo: (path) => renames.renamedTo(path),
    isSurelyRenamed: () => true,
    changed: [...(before[0]?.keys() ?? [])]
  })

  const affected: Affected = new Map()
  for (const state of earlier) trace(affected, run, state, [...(before[0]?.keys() ?? [])], unknown)
  const found: Finding[][] = []
  for (const [subject, rules] of affected) {
    const errorsIn = async (state: Run, path: string): Promise<Finding[]> =>
      applyBaseline(state, await runRules(state, path, (id) => rules === 'all' || rules.has(id))).findings.filter(
        isError
      )
    const now = {findings: await errorsIn(run, subject), file: run.project.file(subject)}
    // Whether an entry fired before cannot be known either, and its going stale is not a break.
    if (unknown.has(subject)) found.push(now.findings.filter(({rule}) => rule !== 'baseline'))
    else if (now.findings.length > 0)
      for (const state of earlier) {
        const former = formerPath(subject)
        // A fault in the text moves with its file. A fault in the name is a new one.
        const findings = (await errorsIn(state, former)).map((error) => (error.position ? {...error, subject} : error))
        found.push(gained(now, {findings, file: state.project.file(former)}))
      }
  }
  return unique(found.flat()).sort(compareFindings)
}

function trace(affected: Affected, now: Run, before: Run, written: string[], unknown: Set<string>): void {
  const add = (subject: string, rule: string): void => {
    const rules = cached(affected, subject, () => new Set<string>())
    if (rules !== 'all') rules.add(rule)
  }
  const settings = now.ruleMap.settings((rule) => rule.affectedBy).filter(({values}) => values.severity !== 'warning')
  const readers = settings.map(({kind, rule, values}) => ({
    kind,
    rule,
    options: readTier(rule, values, rule.id).tier.options
  }))

  for (const path of written) {
    const isCertain = !unknown.has(path)
    for (const change of changesFrom(path, now, before, isCertain)) {
      affected.set(change.path, 'all')
      if (change.kind !== undefined && hasTotals(now.ruleMap, change.kind) && changesFields(change))
        affected.set(configName, 'all')
      for (const {kind, rule, options} of readers) {
        for (const reach of toList(rule.affectedBy?.({change, kind, options, project: now.project}))) {
          // A file whose earlier text is unknown looks new, which is too little reason to read the whole project.
          if (!reach || (reach.mentioning && !isCertain)) continue
          for (const subject of subjectsIn(now, kind, reach))
            if (isCertain || before.project.kinds.of(subject) === kind) add(subject, rule.id)
        }
      }
    }
    for (const folder of ancestorsOf(path)) if (now.project.kinds.of(folder) !== undefined) affected.set(folder, 'all')
  }
  // A registry is no subject, but it says which names exist.
  if (JSON.stringify(now.project.namespaces) !== JSON.stringify(before.project.namespaces))
    for (const {kind, rule} of readers) for (const subject of now.project.kinds.paths(kind)) add(subject, rule.id)
}

/** The file, the links that lead to it, the folders that came or went with it, and the files of a root that it makes. */
function changesFrom(written: string, now: Run, before: Run, isCertain: boolean): Change[] {
  const states = [now.project, before.project]
  const exists = (path: string): boolean[] => states.map(({tree}) => tree.locate(resolvePath('', path)) !== undefined)
  const paths = unique([written, ...states.flatMap((project) => aliasesOf(written, project, now.project))])
  const folders = unique(paths.flatMap(ancestorsOf))
  const shifted = folders.filter((folder) => unique(exists(folder)).length > 1)
  const rerooted = folders.filter((folder) =>
    now.project.roots.names.some(
      (name) => unique(states.map(({roots}) => roots.of(name, folder) === folder)).length > 1
    )
  )
  const inside = isCertain ? rerooted.flatMap((folder) => states.flatMap(({listing}) => listing.walk(folder))) : []
  return unique([...paths, ...shifted, ...inside]).map((path) => {
    const kinds = states.map(({kinds}) => kinds.of(path))
    // To other files, one that takes on another kind is as good as new.
    const [after, was] = states.map((project, index) =>
      exists(path)[index] && (kinds[index] !== undefined || kinds[0] === kinds[1]) ? project.file(path) : undefined
    )
    return {path, after, before: was, kind: kinds[0] ?? kinds[1]}
  })
}

function aliasesOf(path: string, {tree}: LazyProject, now: LazyProject): string[] {
  const links = now.index(['links'], () =>
    now.listing
      .walk('', undefined, noPlainFiles)
      .filter((entry) => !isFolder(entry) && now.tree.typeOf(entry) === 'link')
  )
  return links.flatMap((link) => {
    const target = tree.realPath(link)
    if (target === path) return link
    return isFolder(target) && path.startsWith(target) ? `${link}/${path.slice(target.length)}` : []
  })
}

function subjectsIn({project}: Run, kind: string, {under, mentioning}: Reach): string[] {
  const paths = project.listing.has(under)
    ? [...(project.kinds.of(under) === kind ? [under] : []), ...project.kinds.paths(kind, under)]
    : []
  if (!mentioning) return paths
  const pattern = new RegExp(mentioning.map(escapeRegExp).join('|'), 'i')
  return mentioning.length === 0 ? [] : paths.filter((path) => pattern.test(project.file(path).text))
}
