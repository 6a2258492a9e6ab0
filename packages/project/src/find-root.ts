import fs from 'node:fs'
import nodePath from 'node:path'
import {configName, toProjectPath} from '@skillfence/core'

/**
 * The root of the project that a folder belongs to: the nearest folder with a config. Without one it is the git
 * checkout, or else the working folder, or else the folder itself.
 */
export function findRoot(folder: string, cwd: string): string {
  const inside = toProjectPath(cwd, folder) !== undefined
  const checkout = (): string | undefined => findUp(inside ? cwd : folder, '.git')
  return findUp(folder, configName) ?? checkout() ?? (inside ? cwd : folder)
}

/** Follows the links in a path's folders, as far as they exist. The last name stays as it is. */
export function withRealFolders(absolute: string): string {
  const parent = nodePath.dirname(absolute)
  return parent === absolute ? absolute : nodePath.join(realFolder(parent), nodePath.basename(absolute))
}

export function realFolder(absolute: string): string {
  try {
    return fs.realpathSync.native(absolute)
  } catch {
    return withRealFolders(absolute)
  }
}

/** The top of the git checkout that a folder lies in. */
export function checkoutOf(folder: string): string | undefined {
  return findUp(nodePath.resolve(folder), '.git')
}

/** A folder as a project path from a root above it. */
export function folderFrom(root: string, folder: string): string {
  const path = toProjectPath(root, folder) ?? folder
  return path === '' ? '' : `${path}/`
}

function findUp(folder: string, name: string): string | undefined {
  if (fs.existsSync(nodePath.join(folder, name))) return folder
  const parent = nodePath.dirname(folder)
  return parent === folder ? undefined : findUp(parent, name)
}

/** When a run spans several projects, paths are shown from the folder that holds them all. */
export function prefixesOf(roots: string[]): Map<string, string> {
  let common = roots[0] ?? ''
  const holdsAll = (): boolean => roots.every((root) => toProjectPath(common, root) !== undefined)
  while (common !== nodePath.dirname(common) && !holdsAll()) common = nodePath.dirname(common)
  return new Map(roots.map((root) => [root, folderFrom(common, root)]))
}
