// Merging comes before checking, so it takes anything and passes over what has the wrong type.

import nodePath from 'node:path'
import {configName, isRecord, type NamespaceSource, own, type Policy, type Rule, toList, unique} from '@skillfence/core'
import type {RootMarkers} from '@skillfence/project'
import type {Layer} from './layers.js'
import {mergeRule, partialOptions, type RuleSetting} from './merge-rule.js'

export interface Kind {
  match: string[] | undefined
  unclaimed: string[] | undefined
  optional: boolean
  fallback: boolean
  linked: boolean
  inside: string | undefined
  outside: string | undefined
  rules: Map<string, RuleSetting[]>
  /** The config that last set `match`. */
  source: string
  /** Whether a shipped config brought it in, whatever a team has changed in it since. */
  isShipped: boolean
}

export interface Override {
  match: string[]
  kinds: string[] | undefined
  rules: Record<string, unknown>
  why: string
  source: string
}

export interface MergedNamespace {
  names: string[]
  /** Each file as it is written, and where it is. */
  registries: {written: string; file: string; field: string | undefined}[]
  from: NamespaceSource[]
}

export interface Merged {
  kinds: Map<string, Kind>
  roots: RootMarkers
  scope: string[]
  ignore: string[]
  evenIfIgnored: string[]
  overrides: Override[]
  namespaces: Map<string, MergedNamespace>
  inlineComments: boolean
  pedantic: boolean
  hosts: string[] | undefined
  policy: Policy | undefined
  /** Each plugin by its rule's id, with the config file that names it. */
  plugins: Map<string, {specifier: string; from: string}>
  trust: string[]
  /** The id of the rule that an id or a name stands for. */
  idOf(idOrName: string): string
  /** What the user should know of how the merge went. */
  notices: string[]
}

export function mergeLayers(layers: Layer[], rules: readonly Pick<Rule, 'id' | 'name'>[]): Merged {
  const plugins: Merged['plugins'] = new Map()
  for (const {file = '', value} of layers)
    for (const [id, specifier] of entriesOf(value.plugins)) plugins.set(id, {specifier: String(specifier), from: file})
  const idOf = (key: string): string => (plugins.has(key) ? key : (rules.find(({name}) => name === key)?.id ?? key))
  const merged: Merged = {
    kinds: new Map(),
    roots: {},
    scope: [],
    ignore: [],
    evenIfIgnored: [],
    overrides: [],
    namespaces: new Map(),
    inlineComments: true,
    pedantic: false,
    hosts: undefined,
    policy: undefined,
    plugins,
    trust: [],
    idOf,
    notices: []
  }
  for (const {source, file, value} of layers) {
    for (const [name, kind] of entriesOf(value.kinds)) {
      if (kind === false) merged.kinds.delete(name)
      else if (isRecord(kind)) merged.kinds.set(name, mergeKind(merged, name, kind, source))
    }
    for (const [name, markers] of entriesOf(value.roots)) merged.roots[name] = strings(markers)
    for (const [name, namespace] of entriesOf(value.namespaces)) {
      if (isRecord(namespace))
        merged.namespaces.set(name, mergeNamespace(merged.namespaces.get(name), namespace, file ?? ''))
    }
    for (const {match, kinds, rules, why} of toList(value.overrides).filter(isRecord)) {
      const only = kinds === undefined ? undefined : strings(kinds)
      merged.overrides.push({
        match: strings(match),
        kinds: only,
        rules: Object.fromEntries(entriesOf(rules).map(([key, setting]) => [idOf(key), setting])),
        why: String(why),
        source
      })
    }
    if (value.hosts !== undefined) merged.hosts = strings(value.hosts)
    if (isRecord(value.policy)) merged.policy = mergePolicy(merged.policy, value.policy)
    merged.trust.push(...strings(value.trust))
    merged.scope.push(...strings(value.scope))
    merged.ignore.push(...strings(value.ignore))
    merged.evenIfIgnored.push(...strings(value.evenIfIgnored))
    if (typeof value.pedantic === 'boolean') merged.pedantic = value.pedantic
    if (typeof value.inlineComments === 'boolean') merged.inlineComments = value.inlineComments
  }
  if (merged.policy) merged.notices.push(...noticesOfPolicy(merged, layers))
  else merged.kinds.delete(policyKind)
  return merged
}

/** The kind of the config itself, on which the rule `policy` reports. It is there only along with a policy. */
export const policyKind = 'host:policy'

/** Lists add up, so a project cannot drop an entry of a config that it extends. */
function mergePolicy(earlier: Policy | undefined, later: Record<string, unknown>): Policy {
  const policy = new Map<string, Record<string, string[]>>(Object.entries(earlier ?? {}))
  for (const [decision, lists] of entriesOf(later))
    for (const [action, values] of entriesOf(lists)) {
      const known = policy.get(decision)
      policy.set(decision, {...known, [action]: unique([...(own(known, action) ?? []), ...strings(values)])})
    }
  return Object.fromEntries(policy)
}

/** A policy that nothing checks must not pass for one that holds. */
function noticesOfPolicy({kinds, idOf}: Merged, layers: Layer[]): string[] {
  if (![...kinds.values()].some(({rules}) => rules.has(idOf('policy'))))
    return ['config policy: no kind has the rule "policy", so extend skillfence:recommended to have it checked']
  return layers.some(({file}) => nodePath.basename(file ?? '') === configName)
    ? []
    : [`config policy: it is checked only in a project that has a ${configName}`]
}

function mergeKind({kinds, idOf, notices}: Merged, name: string, later: Record<string, unknown>, source: string): Kind {
  const earlier = kinds.get(name)
  const rules = new Map(earlier?.rules)
  for (const [key, setting] of entriesOf(later.rules)) {
    const tiers = rules.get(idOf(key)) ?? []
    notices.push(...partialOptions(tiers, setting).map((text) => `config ${name}.${key}.${text}`))
    rules.set(idOf(key), mergeRule(tiers, setting, source))
  }
  // Whoever sets `match` says anew which files the kind has.
  const inherited = later.match === undefined ? earlier?.unclaimed : undefined
  return {
    unclaimed: later.unclaimed === undefined ? inherited : strings(later.unclaimed),
    match: later.match === undefined ? earlier?.match : strings(later.match),
    optional: Boolean(later.optional ?? earlier?.optional),
    fallback: Boolean(later.fallback ?? earlier?.fallback),
    linked: Boolean(later.linked ?? earlier?.linked),
    inside: strings(later.inside ?? earlier?.inside)[0],
    outside: strings(later.outside ?? earlier?.outside)[0],
    rules,
    isShipped: earlier?.isShipped ?? source.startsWith('skillfence:'),
    source: later.match === undefined && earlier ? earlier.source : source
  }
}

function mergeNamespace(
  earlier: MergedNamespace | undefined,
  later: Record<string, unknown>,
  configFile: string
): MergedNamespace {
  const registries = toList(later.registry).flatMap((entry) => {
    const {file, field} = isRecord(entry) ? entry : {file: entry, field: undefined}
    return strings(file).map((written) => ({
      written,
      file: nodePath.resolve(nodePath.dirname(configFile), written),
      field: strings(field)[0]
    }))
  })
  return {
    names: [...(earlier?.names ?? []), ...strings(later.names)],
    registries: [...(earlier?.registries ?? []), ...registries],
    from: [...(earlier?.from ?? []), ...(toList(later.from) as NamespaceSource[])]
  }
}

export function entriesOf(value: unknown): [string, unknown][] {
  return isRecord(value) ? Object.entries(value) : []
}

function strings(value: unknown): string[] {
  return toList(value).filter((item): item is string => typeof item === 'string' && !/^!?$/.test(item))
}
