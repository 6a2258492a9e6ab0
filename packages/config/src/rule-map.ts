import {cached, Globs, isRecord, own, type Rule, readTier, type Tier, unique} from '@skillfence/core'
import type {Config} from './load.js'
import type {Merged, Override} from './merge.js'
import {mergeRule, type RuleSetting} from './merge-rule.js'

export interface ActiveRule {
  rule: Rule
  tiers: (Tier & {setting: RuleSetting})[]
}

/** Takes a kind and a path to their rules, under a config that has passed its checks. */
export class RuleMap {
  readonly rules: readonly Rule[]
  readonly #merged: Merged
  readonly #overrides: {override: Override; globs: Globs}[]
  readonly #active = new Map<string, ActiveRule[]>()

  constructor({merged}: Config, rules: readonly Rule[]) {
    this.rules = rules
    this.#merged = merged
    this.#overrides = merged.overrides.map((override) => ({override, globs: new Globs(override.match)}))
  }

  overridesFor(kind: string, path: string): Override[] {
    return this.#overrides
      .filter(({override, globs}) => (override.kinds?.includes(kind) ?? true) && globs.covers(path))
      .map(({override}) => override)
  }

  rulesOfKind(kind: string, overrides: Override[] = []): ActiveRule[] {
    const {kinds, overrides: all} = this.#merged
    return cached(this.#active, [kind, ...overrides.map((override) => all.indexOf(override))].join('\0'), () =>
      this.rules.flatMap((rule) => {
        const settings = overrides.reduce(
          (earlier, override) => applyOverride(earlier, override, rule),
          kinds.get(kind)?.rules.get(rule.id) ?? []
        )
        const tiers = settings.map((setting) => ({...readTier(rule, setting.values, rule.id).tier, setting}))
        return tiers.length > 0 ? [{rule, tiers}] : []
      })
    )
  }

  /**
   * The rules of a path that a team's own kind has taken from a shipped one. Its options add to the shipped checks. Only
   * `false`, or a `severity` alone, changes those.
   */
  rulesOfBoth(own: string, shipped: string, path: string): ActiveRule[] {
    const overrides = unique([...this.overridesFor(shipped, path), ...this.overridesFor(own, path)])
    const [added, kept] = [own, shipped].map((kind) => this.rulesOfKind(kind, overrides))
    return this.rules.flatMap((rule) => {
      const [ours = [], theirs = []] = [added, kept].map((active) => active?.find((one) => one.rule === rule)?.tiers)
      const written = this.#merged.kinds.get(own)?.rules.get(rule.id)
      const onlySeverity = ours.find(({setting}) => Object.keys(setting.values).join() === 'severity')
      const tiers =
        written?.length === 0
          ? ours
          : onlySeverity && theirs.length > 0
            ? theirs.map((tier) => ({...tier, severity: onlySeverity.severity}))
            : [...ours, ...theirs]
      return tiers.length > 0 ? {rule, tiers} : []
    })
  }

  /** Every way in which some rule is set for some path: on a kind, and under each override. */
  settings(wanted: (rule: Rule) => unknown = () => true): {kind: string; rule: Rule; values: RuleSetting['values']}[] {
    const {kinds, overrides} = this.#merged
    return [...kinds].flatMap(([kind, {rules}]) =>
      this.rules.filter(wanted).flatMap((rule) => {
        const own = rules.get(rule.id) ?? []
        const changed = overrides.filter(
          (override) => rule.id in override.rules && (override.kinds?.includes(kind) ?? true)
        )
        return [own, ...changed.map((override) => applyOverride(own, override, rule))]
          .flat()
          .map(({values}) => ({kind, rule, values}))
      })
    )
  }

  /** The ids of the rules that can make an error somewhere. */
  blockingRules(): string[] {
    return unique(this.settings().flatMap(({rule, values}) => (values.severity === 'warning' ? [] : rule.id)))
  }
}

function applyOverride(earlier: RuleSetting[], {rules, source, why}: Override, {id}: Rule): RuleSetting[] {
  const later = own(rules, id)
  // Softening a rule across a folder must not switch it on for the kinds there that never had it.
  const onlySoftens = earlier.length === 0 && isRecord(later) && Object.keys(later).join() === 'severity'
  return onlySoftens ? earlier : mergeRule(earlier, later, `an override in ${source}: ${why}`)
}
