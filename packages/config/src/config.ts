import {CannotRun, cached, Globs, isRecord, type Namespace, type Problem} from '@skillfence/project'
import {type Rule, readTier, type Tier} from '@skillfence/rule-kit'
import {checkSettings} from './check-settings.js'
import {checkGlobs, checkKindCounts} from './check-tree.js'
import type {Layout} from './layout.js'
import type {Override} from './merge.js'
import {mergeRule, type Setting} from './merge-rule.js'
import {readNamespaces} from './registries.js'

export interface ActiveRule {
  rule: Rule
  tiers: (Tier & {setting: Setting})[]
}

export interface ConfigOptions {
  /** Whether a glob may match nothing, as in a fixture or a tree that is being started. */
  allowEmptyKinds?: boolean | undefined
  /** The paths that must have the right number of kinds. The default is all of them. */
  countKindsOf?: string[] | undefined
}

/** A config that has passed every check. It takes a path to its rules. */
export class Config {
  readonly layout: Layout
  readonly namespaces: Record<string, Namespace>
  readonly #rules: readonly Rule[]
  readonly #overrides: {override: Override; globs: Globs}[]
  readonly #active = new Map<string, ActiveRule[]>()

  /** Throws `CannotRun` with every problem at once. */
  constructor(layout: Layout, rules: readonly Rule[], {allowEmptyKinds, countKindsOf}: ConfigOptions = {}) {
    const {namespaces, problems: unreadRegistries} = readNamespaces(layout)
    // With part of the config unread, `ignore` and the kinds are not known, so the tree cannot be judged.
    const isWhole = layout.problems.length === 0
    const problems: Problem[] = [
      ...checkSettings(layout, rules),
      ...unreadRegistries,
      ...(isWhole && !allowEmptyKinds ? checkGlobs(layout) : []),
      ...(isWhole ? checkKindCounts(layout, countKindsOf ?? layout.listing.walk()) : [])
    ]
    if (problems.length > 0)
      throw new CannotRun([...new Map(problems.map((problem) => [problem.text, problem])).values()])
    this.layout = layout
    this.namespaces = namespaces
    this.#rules = rules
    this.#overrides = layout.merged.overrides.map((override) => ({override, globs: new Globs(override.match)}))
  }

  /** The rules that run on a path, each with the tiers that apply there. */
  rulesFor(path: string): ActiveRule[] {
    const kind = this.layout.kinds.of(path)
    if (kind === undefined) return []
    return this.rulesOfKind(kind, this.overridesFor(path))
      .map(({rule, tiers}) => ({rule, tiers: tiers.filter(({appliesTo}) => appliesTo(path))}))
      .filter(({tiers}) => tiers.length > 0)
  }

  overridesFor(path: string): Override[] {
    const kind = this.layout.kinds.of(path) ?? ''
    const matching = this.#overrides.filter(
      ({override, globs}) => (override.kinds?.includes(kind) ?? true) && globs.covers(path)
    )
    return matching.map(({override}) => override)
  }

  rulesOfKind(kind: string, overrides: Override[] = []): ActiveRule[] {
    const {kinds, overrides: all} = this.layout.merged
    return cached(this.#active, [kind, ...overrides.map((override) => all.indexOf(override))].join('\0'), () =>
      this.#rules.flatMap((rule) => {
        const settings = overrides.reduce(
          (earlier, override) => applyOverride(earlier, override, rule),
          kinds.get(kind)?.rules.get(rule.id) ?? []
        )
        const tiers = settings.map((setting) => ({...readTier(rule, setting.values, rule.id).tier, setting}))
        return tiers.length > 0 ? [{rule, tiers}] : []
      })
    )
  }
}

function applyOverride(earlier: Setting[], {rules, source, why}: Override, {id}: Rule): Setting[] {
  const later = rules[id]
  // Softening a rule across a folder must not switch it on for the kinds there that never had it.
  const onlySoftens = earlier.length === 0 && isRecord(later) && Object.keys(later).join() === 'severity'
  return onlySoftens ? earlier : mergeRule(earlier, later, `an override in ${source}: ${why}`)
}

/** The ids of the rules that can make an error somewhere under a config. */
export function blockingRules({merged}: Layout): Set<string> {
  const blocks = (tiers: Setting[]): boolean => tiers.some(({values}) => values.severity !== 'warning')
  const ids = new Set<string>()
  for (const {rules} of merged.kinds.values()) {
    for (const [id, tiers] of rules) if (blocks(tiers)) ids.add(id)
    for (const override of merged.overrides) {
      for (const [id, later] of Object.entries(override.rules))
        if (blocks(mergeRule(rules.get(id) ?? [], later, ''))) ids.add(id)
    }
  }
  return ids
}
