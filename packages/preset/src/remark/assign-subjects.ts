import {configName, groupBy, isFolder, parentOf, remarkOpens} from '@skillfence/core'
import {carrierOf, kindsWithTotals, nothingToCheck, type Run, select} from '@skillfence/engine'
import {ProjectListing} from '@skillfence/project'

export interface Assignment {
  /** For each file that remark opened, the subjects whose findings it shows. */
  subjects: Map<string, string[]>
  /** For each such file, the nested projects that it speaks for, since they have no Markdown of their own. */
  nested: Map<string, string[]>
  totalsOf: string[]
}

/** remark opens only Markdown, so the findings of any other subject are shown on one of its files. */
export function assignSubjects(run: Run, opened: string[], isCommand: boolean): Assignment {
  const {listing, tree} = run.project
  const subjects = new Map(opened.filter((path) => listing.has(path)).map((path) => [path, [path]]))
  const all = select(run, '')
  const projects = listing.nestedProjects('')
  if (
    all.length + projects.length === 0 &&
    isCommand &&
    listing.walk().every((path) => !remarkOpens(path) || subjects.has(path))
  )
    throw nothingToCheck(run)

  for (const subject of all.filter((path) => path !== configName && !subjects.has(path))) {
    const real = tree.realPath(subject)
    const isOpened = remarkOpens(subject) && listing.has(subject) && !isFolder(real)
    // remark meets a file behind a linked folder under its real path.
    if (isOpened && tree.isBehindLink(subject)) subjects.get(real)?.push(subject)
    else if (!isOpened) subjects.get(carrierOf(run, subject) ?? '')?.push(subject)
  }
  const first = [...subjects].find(([, carried]) => kindsWithTotals(run, carried).length > 0)?.[0]
  const carrier =
    first ?? (all.includes(configName) || run.plugins.isUntrusted ? carrierOf(run, configName) : undefined)
  if (carrier !== undefined) subjects.get(carrier)?.push(configName)

  const everything = new ProjectListing(tree, {splitsNested: false})
  const bare = projects.filter((folder) => !everything.find(folder, remarkOpens))
  return {
    subjects,
    nested: groupBy(bare, (folder) => carrierOf(run, parentOf(folder)) ?? ''),
    totalsOf: kindsWithTotals(run, [...subjects.values()].flat())
  }
}
