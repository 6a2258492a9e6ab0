import {
  ancestorsOf,
  cached,
  type Document,
  fieldsAt,
  leavesOf,
  nameOf,
  type Project,
  parentOf,
  resolvePath,
  toList,
  unique
} from '@skillfence/core'
import {type Host, isMarketplaceManifest, type ListedType} from '@skillfence/hosts'
import {hostsOf} from '../verdict.js'

export interface Plugin {
  root: string
  /** The hosts whose manifests it has. */
  owners: Host[]
  /** Those, and the others that can install it. */
  installers: Host[]
}

/** The plugin whose root is this very folder. */
export function pluginAt(project: Project, root: string): Plugin | undefined {
  const known = project.index(['plugins'], () => new Map<string, Plugin | undefined>())
  return cached(known, root, () => {
    const entries = project.tree.entries(root)
    // Most folders lack even the first name on the way to a mark.
    const has = (mark: string): boolean =>
      entries?.has(mark.split('/', 1)[0] ?? '') === true && project.tree.typeOf(root + mark) !== undefined
    const hosts = hostsOf(project)
    const isRecognised = ({configs = []}: Host, mark: string): boolean => {
      const formats = configs.filter(({path}) => path === mark)
      return (
        formats.length === 0 || formats.some(({recognises}) => recognises?.(project.file(root + mark), project) ?? true)
      )
    }
    const marked = hosts.filter((host) => host.plugin?.marks.some((mark) => has(mark) && isRecognised(host, mark)))
    const above = marked.length === 0 ? pluginOf(project, root) : undefined
    // A plugin that a marketplace lists, or that lies in `plugins/` beside one, needs no manifest of its own.
    const isBeside = above?.root === parentOf(parentOf(root)) && nameOf(parentOf(root)) === 'plugins'
    const listing = above && (isBeside || sourcesOf(project, above).has(root)) ? above : undefined
    const owners = listing
      ? listing.owners.filter(({plugin}) => plugin?.marks.some((mark) => isMarketplace(project, listing.root + mark)))
      : marked
    const marks = owners.flatMap(({plugin}) => plugin?.marks ?? [])
    const installers = hosts.filter(
      (host) => owners.includes(host) || host.plugin?.installs?.some((mark) => marks.includes(mark))
    )
    return owners.length > 0 ? {root, owners, installers} : undefined
  })
}

/** The folders that the entries of a marketplace name. */
export function sourcesOf(project: Project, plugin: Plugin): Set<string | undefined> {
  return project.index(['sources', plugin.root], () => {
    const sources = manifestsOf(project, plugin).flatMap((manifest) => fieldsAt(manifest, 'plugins[].source'))
    return new Set(sources.map(({value}) => (typeof value === 'string' ? resolvePath(plugin.root, `${value}/`) : '')))
  })
}

/** Whether a manifest names a file, or a folder above it, among the plugin's agents or commands. */
export function isNamedAs(project: Project, plugin: Plugin, type: ListedType, path: string): boolean {
  const named = project.index(
    ['named', plugin.root, type],
    () => new Set(namedInManifests(project, plugin, `${type}s`))
  )
  return type !== 'skill' && [path, ...ancestorsOf(path)].some((one) => named.has(one))
}

function isMarketplace(project: Project, path: string): boolean {
  return isMarketplaceManifest(path) && project.tree.typeOf(path) !== undefined
}

/** The nearest plugin above a path. */
export function pluginOf(project: Project, path: string): Plugin | undefined {
  for (const folder of ancestorsOf(path)) {
    const plugin = pluginAt(project, folder)
    if (plugin) return plugin
  }
  return undefined
}

/** The manifests that a host finds at a plugin's root, or else that any of its owners does. */
export function manifestsOf(project: Project, {root, owners}: Plugin, host?: Host): Document[] {
  return (host ? [host] : owners)
    .flatMap(({plugin}) => plugin?.marks ?? [])
    .filter((mark) => project.tree.typeOf(root + mark))
    .map((mark) => project.file(root + mark))
}

/** The files and folders that a plugin's manifests name under a key, as far as they are there. */
export function namedInManifests(project: Project, plugin: Plugin, key: string): string[] {
  const fields = manifestsOf(project, plugin).flatMap((manifest) => manifest.field(key) ?? [])
  return unique(
    fields.flatMap(leavesOf).flatMap(({value}) => {
      const found = typeof value === 'string' ? project.tree.locate(resolvePath(plugin.root, value)) : undefined
      return typeof found === 'object' && found.path !== plugin.root ? found.path : []
    })
  )
}

/** Whether a plugin gives its users the instructions at this path, or would if there were any. */
export function isShippedAsInstructions(project: Project, path: string): boolean {
  const plugin = pluginOf(project, path)
  return (plugin?.owners ?? []).some((host) => {
    const facts = host.plugin?.instructions
    if (!plugin || !facts) return false
    const named = manifestsOf(project, plugin, host).flatMap((manifest) => toList(manifest.field(facts.key)?.value))
    return (named.length > 0 ? named : [facts.usual]).some((name) => resolvePath(plugin.root, String(name)) === path)
  })
}

/** Whether a folder only lists plugins, and is none of them. */
export function isOnlyMarketplace(project: Project, plugin: Plugin): boolean {
  const manifests = manifestsOf(project, plugin)
  return (
    manifests.length > 0 &&
    manifests.every(({path, text}) => isMarketplaceManifest(path) && !/"source"\s*:\s*"\.\/?"/.test(text))
  )
}

/** Whether the project turns on a plugin, whose skills and agents cannot be known from its files. */
export function enablesPlugins(project: Project): boolean {
  return hostsOf(project).some(({plugin}) => {
    const [path, field = ''] = plugin?.enabledAt ?? []
    return path !== undefined && fieldsAt(project.file(path), field).some(({value}) => value === true)
  })
}
