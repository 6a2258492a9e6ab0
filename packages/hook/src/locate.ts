import nodePath from 'node:path'
import {findVisibleRoot, type Layout, readLayout} from '@skillfence/config'
import {
  ancestorsOf,
  cached,
  configName,
  findRoot,
  Globs,
  realFolder,
  toProjectPath,
  withRealFolders
} from '@skillfence/project'
import type {Change} from './event.js'

/** The changes to one project, with project paths. */
export interface Write {
  layout: Layout
  changes: Change[]
}

/** Sorts changes into their projects, and keeps the projects in which something that is checked may have broken. */
export function locateWrites(changes: Change[], folders: string[]): Write[] {
  const writes = new Map<string, Write>()
  const workspaces = folders.map((folder) => realFolder(nodePath.resolve(folder)))
  const absolute = (path: string): string => withRealFolders(nodePath.resolve(workspaces[0] ?? '', path))

  for (const change of changes) {
    const file = absolute(change.path)
    const cwd = workspaces.find((folder) => toProjectPath(findRoot(folder, folder), file) !== undefined)
    const root = cwd && findVisibleRoot(nodePath.dirname(file), cwd)
    const path = root && toProjectPath(root, file)
    if (!root || !path) continue
    const movedFrom = change.movedFrom && toProjectPath(root, absolute(change.movedFrom))
    cached(writes, root, () => ({layout: readLayout(root), changes: []})).changes.push({...change, path, movedFrom})
  }
  return [...writes.values()].filter(({layout, changes}) => changes.some((change) => matters(layout, change)))
}

function matters(layout: Layout, {path, movedFrom, deleted}: Change): boolean {
  const {listing, kinds, merged} = layout
  // Anything may have linked to a file that is gone.
  if (deleted || movedFrom || isSetting(layout, path)) return true
  const isChecked =
    [path, ...ancestorsOf(path)].some((candidate) => kinds.of(candidate) !== undefined) ||
    new Globs(merged.scope).covers(path)
  return isChecked && !listing.ignores(path)
}

/** Whether a path is part of the config or of the baseline. */
export function isSetting({root, files, merged}: Layout, path: string): boolean {
  const registries = [...merged.namespaces.values()].flatMap(({registries}) => registries.map(({file}) => file))
  return (
    path === configName ||
    /^baseline\/[^/]+\.json$/.test(path) ||
    [...files, ...registries].includes(nodePath.join(root, path))
  )
}
