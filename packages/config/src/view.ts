import nodePath from 'node:path'
import {toProjectPath} from '@skillfence/core'
import type {ListingOptions} from '@skillfence/project'
import {Disk, FileTree, findRoot, folderFrom, ProjectListing, ProjectRoots} from '@skillfence/project'
import {Kinds} from './kinds.js'
import {type Config, loadConfig} from './load.js'

/** A tree as a config sees it: what belongs to the project, and what kind each path has. */
export interface View {
  config: Config
  listing: ProjectListing
  roots: ProjectRoots
  kinds: Kinds
}

export function viewOf(config: Config, tree = new FileTree(new Disk(config.root)), options: ListingOptions = {}): View {
  const listing = new ProjectListing(tree, {
    ...options,
    ignore: config.merged.ignore,
    evenIfIgnored: config.merged.evenIfIgnored
  })
  const roots = new ProjectRoots(tree, config.merged.roots)
  return {config, listing, roots, kinds: new Kinds(config.merged.kinds, listing, roots)}
}

/** The projects that a project is nested in, nearest first, up to that of the working folder. */
export function outerRoots(root: string, cwd: string): string[] {
  const top = findRoot(cwd, cwd)
  if (!toProjectPath(top, root)) return []
  const above = findRoot(nodePath.dirname(root), top)
  return [above, ...outerRoots(above, cwd)]
}

/** The root of a folder's project, unless that is nested in the working folder's project, which ignores it. */
export function findVisibleRoot(folder: string, cwd: string): string | undefined {
  const root = findRoot(folder, cwd)
  const isIgnored = outerRoots(root, cwd).some((above) =>
    viewOf(loadConfig(above)).listing.ignores(folderFrom(above, root))
  )
  return isIgnored ? undefined : root
}
