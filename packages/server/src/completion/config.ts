// Completion in rules.config.json.

import {type Config, checkSettings, loadConfig, shipped, viewOf} from '@skillfence/config'
import {hostId, kindName, namespaceName, own, type Rule, rootName} from '@skillfence/core'
import type {Engine} from '@skillfence/engine'
import type {FieldPath} from '@skillfence/model/vocabulary'
import {builtInRoots, defaultRoots} from '@skillfence/project'
import {
  branchesOf,
  descriptionOf,
  type OpenConfig,
  parseConfig,
  rulesOf,
  type Schema,
  schemaOf,
  schemasAt
} from '../config-schema.js'
import {type Fault, fieldOffersAt, type KeyWord} from './fields.js'
import type {Offer} from './offer.js'

const by = 'Skillfence'

const startersByType: Record<string, unknown[]> = {
  string: ['', 'text'],
  number: [1],
  array: [[]],
  loose_object: [{}],
  object: [{}],
  record: [{}]
}

export function configOffersAt(engine: Engine, open: OpenConfig, offset: number): Promise<Offer[]> {
  const {document, config} = open
  const rules = rulesOf(engine, open)
  const root = schemaOf(rules)
  const {kinds, roots, namespaces} = config.merged
  const names = new Map<unknown, string[]>([
    [hostId, engine.hosts.map(({id}) => id)],
    [kindName, [...kinds.keys()]],
    [rootName, [...builtInRoots, ...Object.keys({...defaultRoots, ...roots})]],
    [namespaceName, [...namespaces.keys()]]
  ])
  const valuesOf = (schema: Schema): unknown[] => names.get(schema) ?? plainValuesOf(schema)
  return fieldOffersAt({text: document.getText().replace(/^\uFEFF/, ''), syntax: 'json', parse: parseConfig}, offset, {
    keysIn: (trail) => [...keysOf(schemasAt(root, trail), trail, rules, valuesOf), ...declaredAt(trail, config)],
    valuesAt: (trail) =>
      [...schemasAt(root, trail).flatMap(valuesOf), ...shippedAt(trail, engine)].map((value) => ({value, by})),
    faultsIn: async (text) => faultsIn(engine, open, rules, text)
  })
}

function plainValuesOf({type, options = [], literal}: Schema): unknown[] {
  return type === 'boolean' ? [true, false] : type === 'literal' ? [literal] : options
}

function startersOf(schema: Schema | undefined): unknown[] {
  const ofTypes = branchesOf(schema).flatMap((branch) => own(startersByType, branch.type) ?? plainValuesOf(branch))
  return typeof schema?.default === 'number' ? [schema.default, ...ofTypes] : ofTypes
}

function keysOf(
  schemas: Schema[],
  trail: FieldPath,
  rules: readonly Rule[],
  valuesOf: (schema: Schema) => unknown[]
): KeyWord[] {
  const taken = trail.at(-1)?.children.map(({key}) => key) ?? []
  return schemas.flatMap(({entries = {}}) =>
    Object.entries(entries).flatMap(([key, schema]) => {
      const rule = trail.at(-1)?.key === 'rules' ? rules.find(({id, name}) => key === id || key === name) : undefined
      // A rule is offered once, by its name, and not where it stands by its id.
      if (rule && (key !== rule.name || taken.includes(rule.id))) return []
      const does = descriptionOf(schema)
      // Some lists, such as `hosts`, may not be empty.
      const lists = branchesOf(schema).flatMap(({item}) =>
        branchesOf(item)
          .flatMap(valuesOf)
          .map((value) => [value])
      )
      // A rule that takes its settings from a file cannot be turned on with a made-up name for it.
      return {
        key,
        by,
        does,
        starters: [...(rule?.needs && !rule.configFiles ? [{}, withNeeds(rule)] : []), ...startersOf(schema), ...lists]
      }
    })
  )
}

/** The least that a rule can be turned on with. */
function withNeeds({needs = [], options}: Rule): object {
  const starterOf = (key: string): unknown => startersOf(own(options, key) as Schema).find((value) => value !== '')
  return Object.fromEntries(needs.map(([key = '']) => [key, starterOf(key)]))
}

/** The kinds and the plugins that the configs declare. Half a name breaks the config, so its plugins are not loaded then. */
function declaredAt(trail: FieldPath, {merged}: Config): KeyWord[] {
  const isInKinds = trail.length === 2 && trail[1]?.key === 'kinds'
  const declared = isInKinds ? merged.kinds.keys() : trail.at(-1)?.key === 'rules' ? merged.plugins.keys() : []
  return [...declared].map((key) => ({key, by, starters: [{}]}))
}

function shippedAt(trail: FieldPath, {configs = shipped}: Engine): string[] {
  const names = trail[1]?.key === 'extends' ? Object.keys(configs) : []
  return names.filter((name) => !name.includes('/')).map((name) => `skillfence:${name}`)
}

function faultsIn(engine: Engine, {file, config: {root}}: OpenConfig, rules: readonly Rule[], text: string): Fault[] {
  const config = loadConfig(root, {overlay: new Map([[file, text]]), rules, configs: engine.configs})
  const unloaded = new Set([...config.merged.plugins.keys()].filter((id) => rules.every((rule) => rule.id !== id)))
  const hosts = engine.hosts.map(({id}) => id)
  return checkSettings(viewOf(config), {rules, idOf: config.merged.idOf, unloaded}, hosts).map(({text, place}) => ({
    offset: place?.file === file ? place.at.start : -1,
    identity: place?.about ?? text
  }))
}
