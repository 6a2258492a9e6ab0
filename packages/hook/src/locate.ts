import fs from 'node:fs'
import nodePath from 'node:path'
import {type Config, findVisibleRoot, loadConfig, type View, viewOf} from '@skillfence/config'
import {ancestorsOf, cached, configName, extensionOf, Globs, isMarkdown, nameOf, toProjectPath} from '@skillfence/core'
import type {FileChange} from '@skillfence/hosts/payloads'
import {checkoutOf, findRoot, realFolder} from '@skillfence/project'

/** The changes to one project, with project paths. */
export interface ProjectWrite {
  view: View
  /** The folder whose config is trusted. */
  cwd: string
  changes: FileChange[]
}

/** Sorts changes into their projects, and keeps the projects in which something that is checked may have broken. */
export function locateWrites(changes: FileChange[], folders: string[]): ProjectWrite[] {
  const writes = new Map<string, ProjectWrite>()
  const workspaces = folders.map((folder) => realFolder(nodePath.resolve(folder)))
  const absolute = (path: string): string => realFolder(nodePath.resolve(workspaces[0] ?? '', path))
  for (const change of changes) {
    const file = absolute(change.path)
    const cwd = workspaces.find((folder) => toProjectPath(findRoot(folder, folder), file) !== undefined)
    const root = cwd && findVisibleRoot(nodePath.dirname(file), cwd)
    const path = root && toProjectPath(root, file)
    if (!root || !path) continue
    const movedFrom = change.movedFrom && toProjectPath(root, absolute(change.movedFrom))
    cached(writes, root, () => ({view: viewOf(loadConfig(root)), cwd: startOf(cwd), changes: []})).changes.push({
      ...change,
      path,
      movedFrom
    })
  }
  return [...writes.values()].filter(({view, changes}) => changes.some((change) => mayMatter(view, change)))
}

/**
 * A payload's `cwd` is wherever the model last went, so it cannot say whose plugins may run. The host names the folder
 * where it was started, or else that is taken to be the outermost project around.
 */
function startOf(cwd: string): string {
  const holdsCwd = (folder: string): boolean => toProjectPath(folder, cwd) !== undefined
  const named = Object.entries(process.env)
    .flatMap(([name, folder]) => (name.endsWith('_PROJECT_DIR') && folder ? realFolder(folder) : []))
    .find(holdsCwd)
  if (named) return named
  const here = realFolder(process.cwd())
  let start = holdsCwd(here) && checkoutOf(here) ? here : cwd
  for (let folder = start; folder !== nodePath.dirname(folder); folder = nodePath.dirname(folder))
    if (fs.existsSync(nodePath.join(folder, configName))) start = folder
  return start
}

const documentExtensions = ['', 'json', 'jsonc', 'yaml', 'yml', 'toml', 'txt', 'mk', 'just', 'sh', 'bash']

/**
 * Most of an agent's writes are to source code. No shipped rule reads that unless it has a kind, so such a write is passed
 * over, without loading the rules, when the config and the baseline have nothing to do with it either.
 */
function mayMatter({config, kinds, listing}: View, {path, movedFrom, deleted}: FileChange): boolean {
  const {tree} = listing
  if (
    deleted ||
    movedFrom ||
    isMarkdown(path) ||
    documentExtensions.includes(extensionOf(path)) ||
    // A hook's script is read where the hook is declared. A folder such as src/hooks/ holds none.
    /(?:^|\/)\.[^/]+\/hooks\/|^(?:plugins\/[^/]+\/)?hooks\//.test(path) ||
    !tree.typeOf(path) ||
    isSetting(config, path)
  )
    return true
  if (
    [path, ...ancestorsOf(path)].some((candidate) => kinds.of(candidate) !== undefined) ||
    new Globs(config.merged.scope).covers(path)
  )
    return true
  const budgets = [...config.merged.kinds.values()].some(({rules}) =>
    [...rules].some(([id, tiers]) => ['V32', 'context'].includes(id) && tiers.some(({values}) => 'maxBytes' in values))
  )
  const settings = [
    ...config.files.map((file) => config.read(file)),
    ...[...(tree.entries('baseline/')?.keys() ?? [])].map((name) => tree.read(`baseline/${name}`))
  ]
  return budgets || config.merged.plugins.size > 0 || settings.some(({text}) => text.includes(nameOf(path)))
}

/** Whether a path is part of the config or of the baseline. */
export function isSetting({root, files}: Config, path: string): boolean {
  return path === configName || /^baseline\/[^/]+\.json$/.test(path) || files.includes(nodePath.join(root, path))
}
