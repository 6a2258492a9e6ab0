import type {Document, Field, Project, Report} from '@skillfence/core'
import {childOf, isMarkdown, isRecord, itemsOf, parentOf, resolvePath, rootField} from '@skillfence/core'
import type {ConfigFacts, Host} from './facts.js'
import {baseOf, ownersOf} from './owners.js'
import type {Plugin} from './plugins.js'
import {manifestsOf, pluginOf} from './plugins.js'
import type {Reader} from './verdict.js'
import {hostsOf, readersAmong} from './verdict.js'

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
        return base === undefined ? [] : {host, facts, base}
      })
    )
    // `.github/plugin/plugin.json` is not also a `plugin.json` at the root of some other plugin.
    const nearest = Math.min(...found.map(({base}) => base.length))
    const fitting = found.filter(
      ({base, facts}) => base.length === nearest && (facts.recognises?.(project.file(path), project) ?? true)
    )
    const asPart = partReadersOf(project, path)
    if (fitting.length === 0 || (asPart.length > 0 && !fitting[0]?.facts.manifest)) return asPart
    const owners = ownersOf(project, path.slice(nearest))
    const hosts = fitting.map(({host}) => host)
    return readersAmong(project, hosts, owners.length > 0 ? owners : hosts).flatMap((reader) =>
      fitting
        .filter(({host}) => host === reader.host)
        .slice(0, 1)
        .map((entry) => ({...entry, ...reader, inPlugin: Boolean(entry.facts.manifest)}))
    )
  })
}

/** The files that a host reads in a plugin: those that its manifest names, or else those at the usual paths. */
export function partsOf(
  project: Project,
  plugin: Plugin,
  host: Host
): {path: string; facts: ConfigFacts; isNamed: boolean}[] {
  return (host.plugin?.files ?? []).flatMap((facts) => {
    const fields = manifestsOf(project, plugin, host).flatMap(
      (manifest) => (facts.key && manifest.field(facts.key)) || []
    )
    const named = fields
      .flatMap(itemsOf)
      .flatMap(({value}) => (typeof value === 'string' ? (resolvePath(plugin.root, value) ?? []) : []))
    return [
      ...named.map((path) => ({path, facts, isNamed: true})),
      {path: plugin.root + facts.path, facts, isNamed: false}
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
  const claims = plugin.owners.flatMap((host) =>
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

/** The fields of a config, with comments and trailing commas passed over. Whether its host takes those is judged apart. */
export function configRootOf(file: Document): Field | undefined {
  const root = rootField(file) ?? (file.format === 'json' ? rootField(file.readAs('jsonc')) : undefined)
  return isRecord(root?.value) ? root : undefined
}

/** The map of servers in a config, as one host finds it. */
export function serversIn(root: Field, {serversAt, allowsBareServers}: ConfigFacts): Field | undefined {
  if (serversAt === undefined) return undefined
  const isBare =
    allowsBareServers && root.children.some((child) => ['command', 'url'].some((key) => childOf(child, key)))
  return childOf(root, serversAt) ?? (isBare ? root : undefined)
}

/** Why a host cannot parse a config. */
export function syntaxProblem(
  file: Document,
  {allows = []}: Pick<ConfigFacts, 'allows'>
): Pick<Report, 'at' | 'problem' | 'advice'> | undefined {
  const isJson = file.language.name === 'JSON'
  const {fields} = isJson ? file.readAs('jsonc') : file
  if (fields.status === 'invalid') {
    const odd = /[\u00A0\u201C\u201D]/.exec(file.slice(file.lines.around(fields.offset)))?.[0]
    const reason = odd
      ? odd === '\u00A0'
        ? 'a no-break space stands for a space'
        : 'curly quotes stand for straight ones'
      : fields.reason
    return {
      at: {start: fields.offset, end: file.lines.around(fields.offset).end},
      problem: `invalid ${file.language.name} (${reason})`,
      advice: 'correct the syntax'
    }
  }
  if (!isJson || file.readAs('json').fields.status === 'ok') return undefined
  for (const {1: comment, 2: comma, index} of file.text.matchAll(
    /"(?:[^"\\]|\\.)*"|(\/\/.*|\/\*[\s\S]*?\*\/)|(,)(?=(?:\s|\/\/.*[\r\n]|\/\*(?:[^*]|\*(?!\/))*\*\/)*[\]}])/g
  )) {
    const at = {start: index, end: index + (comment ?? comma ?? '').length}
    if (comment && !allows.includes('comments')) return {at, problem: 'JSON has no comments', advice: 'remove it'}
    if (comma && !allows.includes('trailing commas'))
      return {at, problem: 'JSON has no trailing commas', advice: 'remove it'}
  }
  return undefined
}
