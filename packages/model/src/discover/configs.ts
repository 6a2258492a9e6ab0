import {isMarkdown, itemsOf, type Project, parentOf, resolvePath} from '@skillfence/core'
import type {ConfigFacts, Host} from '@skillfence/hosts'
import {isOnlyMarketplace, manifestsOf, type Plugin, pluginOf} from '../manifests/plugins.js'
import {hostsOf, type Reader, readersAmong} from '../verdict.js'
import {isUsed} from './in-use.js'
import {baseOf, ownersOf} from './owners.js'

/** A settings file, hook file, MCP file or manifest, and one host that reads it. */
export interface ConfigReader extends Reader {
  facts: ConfigFacts
  /** The root of the project or plugin that it speaks for. */
  base: string
  inPlugin: boolean
}

function baseOfConfig(path: string, pattern: string): string | undefined {
  const [folder = '', stars, ending = ''] = pattern.split(/(\*+)/)
  if (!stars) return `/${path}`.endsWith(`/${pattern}`) ? path.slice(0, -pattern.length) : undefined
  const base = path.endsWith(ending) ? baseOf(path, folder) : undefined
  return base !== undefined && (stars === '**' || parentOf(path) === base + folder) ? base : undefined
}

export function configReadersOf(project: Project, path: string): ConfigReader[] {
  if (isMarkdown(path)) return []
  return project.index(['config readers', path], () => {
    const found = hostsOf(project).flatMap((host) =>
      (host.configs ?? []).flatMap((facts) => {
        const base = baseOfConfig(path, facts.path)
        return base === undefined || (facts.needsUse && !isUsed(project, host, base)) ? [] : {host, facts, base}
      })
    )
    if (found.length === 0)
      found.push(...movedHookFiles(project).filter(({facts}) => baseOfConfig(path, facts.path) === ''))
    // `.github/plugin/plugin.json` is not also a `plugin.json` at the root of some other plugin.
    const nearest = Math.min(...found.map(({base}) => base.length))
    const fitting = found.filter(
      ({base, facts}) => base.length === nearest && (facts.recognises?.(project.file(path), project) ?? true)
    )
    const asPart = partReadersOf(project, path)
    if (fitting.length === 0) return asPart
    const plugin = asPart.length > 0 && !fitting[0]?.facts.manifest ? pluginOf(project, path) : undefined
    if (plugin && !isOnlyMarketplace(project, plugin)) {
      // A plugin at the root is a project too, whose other hosts read the same file.
      const others = fitting.filter(
        ({host, base}) => base === '' && isUsed(project, host) && asPart.every((part) => part.host !== host)
      )
      return [...asPart, ...others.map((entry) => ({...entry, judges: false, inPlugin: false}))]
    }
    const owners = ownersOf(project, path.slice(nearest))
    const hosts = fitting.map(({host}) => host)
    const judges = owners.some((owner) => hosts.includes(owner)) ? owners : hosts
    return readersAmong(project, hosts, judges).flatMap((reader): ConfigReader | [] => {
      const own = fitting.find(({host}) => host === reader.host)
      if (!own) return []
      const isHeard = reader.judges || isUsed(project, own.host, own.base)
      return {...own, ...reader, inPlugin: Boolean(own.facts.manifest), ...(!isHeard && {heardOn: 'nothing'})}
    })
  })
}

/** The hook files that a project's settings add. Each is read as the host's usual one is. */
function movedHookFiles(project: Project): {host: Host; facts: ConfigFacts; base: string}[] {
  return project.index(['moved hook files'], () =>
    hostsOf(project).flatMap((host) => {
      const usual = host.configs?.find(({hooksAt}) => hooksAt)
      return usual
        ? (host.hooks?.pathsFrom?.(project, '', []) ?? []).map((path) => ({host, facts: {...usual, path}, base: ''}))
        : []
    })
  )
}

type PluginPart = {path: string; facts: ConfigFacts; isNamed: boolean}

/** The files that a host reads in a plugin: those that its manifest names, or else those at the usual paths. */
export function partsOf(project: Project, plugin: Plugin, host: Host): PluginPart[] {
  return (host.plugin?.files ?? []).flatMap((facts) => {
    const fields = manifestsOf(project, plugin, host).flatMap(
      (manifest) => (facts.key && manifest.field(facts.key)) || []
    )
    const named = fields
      .flatMap(itemsOf)
      .flatMap(({value}) => (typeof value === 'string' ? (resolvePath(plugin.root, value) ?? []) : []))
    return [
      ...named.map((path) => ({path, facts, isNamed: true})),
      ...(facts.keyReplaces && fields.length > 0 ? [] : [{path: plugin.root + facts.path, facts, isNamed: false}])
    ]
  })
}

/** Hosts share the usual paths and not their formats, so such a file is judged by the first owner, and a named one by whoever names it. */
function partReadersOf(project: Project, path: string): ConfigReader[] {
  const plugin = pluginOf(project, path)
  if (!plugin) {
    // A plugin needs no manifest, so its hooks file may be the only sign of it.
    const host = hostsOf(project).find(({readsLooseParts}) => readsLooseParts)
    const facts = host?.plugin?.files?.find(
      (part) => part.hooksAt && part.path === path.slice(parentOf(parentOf(path)).length)
    )
    const isFlat = facts && project.file(path).field('version') !== undefined
    return host && facts && !isFlat ? [{host, judges: true, facts, base: parentOf(parentOf(path)), inPlugin: true}] : []
  }
  // A marketplace that does not list its own folder yields that folder's files to a host that has a plugin there.
  const onlyLists = (host: Host): boolean => isOnlyMarketplace(project, {...plugin, owners: [host]})
  const owners = plugin.owners.toSorted((left, right) => Number(onlyLists(left)) - Number(onlyLists(right)))
  const claims = owners.flatMap((host) =>
    partsOf(project, plugin, host)
      .filter(
        (part) => part.path === path || (part.path.includes('*') && baseOfConfig(path, part.facts.path) === plugin.root)
      )
      .filter(({facts}) => facts.recognises?.(project.file(path), project) ?? true)
      .map((part) => ({...part, host}))
  )
  const chosen = claims.filter(
    (claim, index) => index === 0 || (claim.isNamed && claims.findIndex(({host}) => host === claim.host) === index)
  )
  return chosen.map(({host, facts}) => ({host, facts, judges: true, base: plugin.root, inPlugin: true}))
}
