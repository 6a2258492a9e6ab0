import {ancestorsOf, escapeRegExp, Globs, nameOf, type Project, parentOf, toList, withoutSlash} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import {hostsOf} from '../verdict.js'
import {ofAll} from './globs.js'

/** For a file that is named for a host and lies where that host does not look: the host, and where it would read the file. */
export function strayOf(project: Project, path: string): {host: Host; meant: string} | undefined {
  const known = project.index(['stray globs'], () =>
    hostsOf(project).flatMap((host) =>
      (host.strays ?? []).map((facts) => ({host, facts, globs: new Globs(facts.globs)}))
    )
  )
  for (const {host, facts, globs} of known) {
    const meant =
      globs.selects(path) && project.roots.of('skill', path) === undefined ? facts.meant(path, project) : undefined
    if (meant === undefined || project.isSameFile(path, meant)) continue
    const isBelowItsPlace = path.startsWith(parentOf(meant)) && nameOf(path) === nameOf(meant)
    if (!isBelowItsPlace && !isInAddedFolder(project, path)) return {host, meant}
  }
  return undefined
}

/** Whether a setting names a folder above it, which may make a host look there. */
function isInAddedFolder(project: Project, path: string): boolean {
  const files = ofAll(hostsOf(project), ({locationSettings}) => toList(locationSettings))
  const settings = files.map((file) => project.file(file).text).join('\n')
  return ancestorsOf(path).some(
    (folder) => folder && new RegExp(`"(?:\\./)?${escapeRegExp(withoutSlash(folder))}[/*]*"`).test(settings)
  )
}
