import {cached, configName, isFolder, remarkOpens} from '@skillfence/project'
import type {Run} from '../engine/open.js'
import {carrierOf, kindsWithTotals, nothingToCheck, select} from '../engine/select.js'

export interface Assignment {
  /** For each file that remark opened, the subjects whose findings it shows. */
  subjects: Map<string, string[]>
  totalsOf: string[]
}

/** remark opens only Markdown, so each other subject rides on one of its files. */
export function assignSubjects(run: Run, opened: string[], mustFindSomething: boolean): Assignment {
  const {listing} = run.project
  const subjects = new Map(opened.filter((path) => listing.has(path)).map((path) => [path, [path]]))
  const all = select(run, '')
  if (
    all.length === 0 &&
    mustFindSomething &&
    listing.walk().every((path) => !remarkOpens(path) || subjects.has(path))
  ) {
    throw nothingToCheck(run)
  }
  for (const subject of all) {
    const isOpened = remarkOpens(subject) && listing.has(subject) && !isFolder(run.project.realPath(subject))
    if (!isOpened && subject !== configName) subjects.get(carrierOf(run, subject) ?? '')?.push(subject)
  }

  const first = [...subjects].find(([, riders]) => kindsWithTotals(run, riders).length > 0)?.[0]
  const carrier = first ?? (all.includes(configName) ? carrierOf(run, configName) : undefined)
  if (carrier !== undefined) cached(subjects, carrier, () => []).push(configName)
  return {subjects, totalsOf: kindsWithTotals(run, [...subjects.values()].flat())}
}
