import {loadConfig, outerRoots} from '@skillfence/config'
import {Globs, toProjectPath, withoutSlash} from '@skillfence/core'
import {checkoutOf, findRoot, folderFrom} from '@skillfence/project'

interface Start {
  cwd?: string | undefined
  config?: string | undefined
  /** With `false`, not even the config where the run starts is trusted. */
  isTrusted?: boolean | undefined
}

/** Code runs from the config where the run starts, and from a nested one that a trusted config above it lists. */
export function isTrusted(root: string, {cwd = root, config, isTrusted: mayTrust = true}: Start): boolean {
  if (!mayTrust) return false
  if (config !== undefined || root === findRoot(cwd, cwd)) return true
  return outerRoots(root, cwd).some((above) => {
    const folders = loadConfig(above).merged.trust.map((glob) => `${withoutSlash(glob)}/`)
    return new Globs(folders).selects(folderFrom(above, root)) && isTrusted(above, {cwd})
  })
}

/** The folder that a config which is not trusted may read from. */
export function boundsOf(root: string, start: Start): string | undefined {
  if (isTrusted(root, start)) return undefined
  const top = findRoot(start.cwd ?? root, start.cwd ?? root)
  const project = toProjectPath(top, root) === undefined ? root : top
  return checkoutOf(project) ?? project
}
