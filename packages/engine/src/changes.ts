// One written file can change several paths: the links to it, the folders that come or go with it, and, when it makes a
// folder a skill or a plugin, all that is in that folder.

import {ancestorsOf, type Change, type Document, isFolder, resolvePath, unique} from '@skillfence/core'
import {type LazyProject, noPlainFiles} from '@skillfence/project'

export function changesFrom(written: string, now: LazyProject, before: LazyProject, isCertain: boolean): Change[] {
  const differs = (ask: (project: LazyProject) => unknown): boolean => ask(now) !== ask(before)
  const links = linksIn(now)
  const paths = unique([written, ...aliasesOf(written, links, now), ...aliasesOf(written, links, before)])
  const folders = unique(paths.flatMap(ancestorsOf))
  const cameOrWent = folders.filter((folder) => differs((project) => isThere(project, folder)))
  const changedRole = folders.filter((folder) =>
    now.roots.names.some((name) => differs(({roots}) => roots.of(name, folder) === folder))
  )
  const inside = isCertain
    ? changedRole.flatMap((folder) => [...now.listing.walk(folder), ...before.listing.walk(folder)])
    : []
  return unique([...paths, ...cameOrWent, ...inside]).map((path) => {
    // To other files, one that gains a kind is as good as new, and one that loses it as good as gone.
    const fileIn = (project: LazyProject): Document | undefined =>
      isThere(project, path) && (project.kinds.of(path) !== undefined || !differs(({kinds}) => kinds.of(path)))
        ? project.file(path)
        : undefined
    return {path, after: fileIn(now), before: fileIn(before), kind: now.kinds.of(path) ?? before.kinds.of(path)}
  })
}

function isThere({tree}: LazyProject, path: string): boolean {
  return tree.locate(resolvePath('', path)) !== undefined
}

function linksIn(project: LazyProject): string[] {
  return project.index(['links'], () =>
    project.listing
      .walk('', undefined, noPlainFiles)
      .filter((path) => !isFolder(path) && project.tree.typeOf(path) === 'link')
  )
}

/** The other paths by which some links reach a file. */
function aliasesOf(path: string, links: string[], {tree}: LazyProject): string[] {
  return links.flatMap((link) => {
    const target = tree.realPath(link)
    if (target === path) return link
    return isFolder(target) && path.startsWith(target) ? `${link}/${path.slice(target.length)}` : []
  })
}
