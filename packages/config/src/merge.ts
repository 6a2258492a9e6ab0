// Merging comes before checking, so it takes anything and passes over what has the wrong type.
import nodePath from 'node:path'
import {isRecord, type NamespaceSource, type RootMarkers, toList} from '@skillfence/project'
import type {Layer} from './layers.js'
import {mergeRule, type Setting} from './merge-rule.js'

export interface Kind {
  match: string[] | undefined
  optional: boolean
  fallback: boolean
  inside: string | undefined
  outside: string | undefined
  rules: Map<string, Setting[]>
  /** The config that last set `match`. */
  source: string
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
  registries: {written: string; file: string}[]
  from: NamespaceSource[]
}

export interface Merged {
  kinds: Map<string, Kind>
  roots: RootMarkers
  scope: string[]
  ignore: string[]
  overrides: Override[]
  namespaces: Map<string, MergedNamespace>
  inlineComments: boolean
}

export function mergeLayers(layers: Layer[]): Merged {
  const merged: Merged = {
    kinds: new Map(),
    roots: {},
    scope: [],
    ignore: [],
    overrides: [],
    namespaces: new Map(),
    inlineComments: true
  }
  for (const {source, file, value} of layers) {
    for (const [name, kind] of entriesOf(value.kinds)) {
      if (kind === false) merged.kinds.delete(name)
      else if (isRecord(kind)) merged.kinds.set(name, mergeKind(merged.kinds.get(name), kind, source))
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
        rules: isRecord(rules) ? rules : {},
        why: String(why),
        source
      })
    }
    merged.scope.push(...strings(value.scope))
    merged.ignore.push(...strings(value.ignore))
    if (typeof value.inlineComments === 'boolean') merged.inlineComments = value.inlineComments
  }
  return merged
}

function mergeKind(earlier: Kind | undefined, later: Record<string, unknown>, source: string): Kind {
  const rules = new Map(earlier?.rules)
  for (const [id, setting] of entriesOf(later.rules)) rules.set(id, mergeRule(rules.get(id) ?? [], setting, source))
  return {
    match: later.match === undefined ? earlier?.match : strings(later.match),
    optional: Boolean(later.optional ?? earlier?.optional),
    fallback: Boolean(later.fallback ?? earlier?.fallback),
    inside: strings(later.inside ?? earlier?.inside)[0],
    outside: strings(later.outside ?? earlier?.outside)[0],
    rules,
    source: later.match === undefined && earlier ? earlier.source : source
  }
}

function mergeNamespace(
  earlier: MergedNamespace | undefined,
  later: Record<string, unknown>,
  configFile: string
): MergedNamespace {
  const registries = strings(later.registry).map((written) => ({
    written,
    file: nodePath.resolve(nodePath.dirname(configFile), written)
  }))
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
