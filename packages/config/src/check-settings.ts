// What is wrong with the config as it is written, whatever the tree holds.
import type {KnownNames, Problem, Rule} from '@skillfence/core'
import {isRecord, missingOptions, nearest, quote, readTier, suggest, toList, validate} from '@skillfence/core'
import {builtInRoots} from '@skillfence/project'
import * as v from 'valibot'
import type {Layer} from './layers.js'
import type {Config} from './load.js'
import {entriesOf} from './merge.js'
import {mergeRule, type Setting} from './merge-rule.js'
import {configSchema, kindSchema} from './schema.js'
import type {View} from './view.js'

const anyRules = v.record(v.string(), v.unknown())

/** The rules that a config may name. A plugin that was not loaded is known by its id alone. */
export interface Catalogue {
  rules: readonly Rule[]
  idOf(idOrName: string): string
  unloaded: ReadonlySet<string>
}

export function checkSettings({config, roots}: View, catalogue: Catalogue, hosts: string[]): Problem[] {
  const {layers, merged} = config
  const names = {
    host: hosts,
    root: [...builtInRoots, ...roots.names],
    kind: [...merged.kinds.keys()],
    namespace: [...merged.namespaces.keys()]
  }
  // When a file could not be read, any name might have been declared in it.
  const isWhole = config.problems.length === 0
  const written = layers.flatMap((layer) => {
    const problems = layer.file ? checkLayer(layer, catalogue, isWhole ? names : {}) : []
    return layer === layers.at(-1)
      ? problems
      : problems.map(({text, hint}) => ({text: `${text} (in ${layer.source})`, hint}))
  })
  return [...config.problems, ...written, ...(isWhole ? checkMerged(config, catalogue.rules, names.root) : [])]
}

export function checkLayer({value}: Pick<Layer, 'value'>, rules: Catalogue, names: KnownNames): Problem[] {
  const kinds = entriesOf(value.kinds).flatMap(([name, kind]) => [
    ...validate(kindSchema(anyRules), kind, `config ${name}`, names).problems,
    ...checkRules(kind, `config ${name}`, rules, names)
  ])
  const overrides = toList(value.overrides).flatMap((override, index) =>
    checkRules(override, `config overrides[${index}]`, rules, names)
  )
  return [...validate(configSchema(v.unknown(), anyRules), value, 'config ', names).problems, ...kinds, ...overrides]
}

function checkRules(holder: unknown, where: string, {rules, idOf, unloaded}: Catalogue, names: KnownNames): Problem[] {
  return entriesOf(isRecord(holder) ? holder.rules : undefined).flatMap(([id, setting]): Problem[] => {
    if (unloaded.has(id)) return []
    const rule = rules.find((candidate) => candidate.id === idOf(id))
    if (!rule) return [{text: `${where}: unknown rule ${quote(id)}`, hint: hintForRule(id, rules)}]
    if (setting === false) return []
    return toList(setting).flatMap((tier, index) => {
      const place = `${where}.${id}${Array.isArray(setting) ? `[${index}]` : ''}`
      if (isRecord(tier)) return readTier(rule, tier, place, names).problems
      return [
        {text: `${place}: expected an object of options, a list of them, or false`, hint: 'write {} for the defaults'}
      ]
    })
  })
}

function hintForRule(id: string, rules: readonly Rule[]): string {
  const name = nearest(
    id,
    rules.map((rule) => rule.name)
  )
  const meant = rules.find((rule) => rule.name === name || rule.id === id.toUpperCase().replace(/^V?0*/, 'V'))
  return meant
    ? `did you mean ${quote(meant.id)} (${meant.name})?`
    : '`skillfence explain` lists the rules, and "plugins" adds your own'
}

function checkMerged({merged}: Config, rules: readonly Rule[], rootNames: string[]): Problem[] {
  const problems: Problem[] = []
  const lacks = (rule: Rule, tiers: Setting[], where: string): Problem[] =>
    tiers.flatMap(({values}) => missingOptions(rule, values, where))
  for (const [name, kind] of merged.kinds) {
    if (!kind.match && !kind.unclaimed)
      problems.push({text: `config ${name}: missing key "match"`, hint: hintForKind(name, merged.kinds.keys())})
    for (const rule of rules) problems.push(...lacks(rule, kind.rules.get(rule.id) ?? [], `config ${name}.${rule.id}`))
  }
  for (const [index, override] of merged.overrides.entries()) {
    for (const rule of rules.filter(({id}) => override.rules[id])) {
      const where = `config overrides[${index}].${rule.id}`
      const own = mergeRule([], override.rules[rule.id], override.source)
      if (![...merged.kinds.values()].some((kind) => kind.rules.get(rule.id)?.length))
        problems.push(...lacks(rule, own, where))
      const option = rule.overKind?.option
      if (option && own.some(({values}) => option in values)) {
        problems.push({
          text: `${where}.${option}: applies to a whole kind`,
          hint: 'set it on the kind, or give these paths a kind of their own'
        })
      }
    }
  }
  for (const [name, {from}] of merged.namespaces) {
    for (const [, root = ''] of from.flatMap((source) => [...String(source?.prefix).matchAll(/\{([^{}]+)\}/g)])) {
      if (!rootNames.includes(root))
        problems.push({
          text: `config namespaces.${name}: unknown root ${quote(root)}`,
          hint: suggest(root, rootNames, 'root')
        })
    }
  }
  return problems
}

function hintForKind(name: string, kinds: Iterable<string>): string {
  const guess = nearest(
    name,
    [...kinds].filter((kind) => kind !== name)
  )
  return guess ? `did you mean the kind ${quote(guess)}?` : 'add the globs of its files'
}
