import type {Config} from '@skillfence/config'
import {compareRuleIds, type Finding} from '@skillfence/core'
import type {Run} from '@skillfence/engine'

/** Each rule of each kind and override in a config, named as `skill V5`. */
export function contractOf({merged}: Config): string[] {
  const ofKinds = [...merged.kinds].flatMap(([kind, {rules}]) =>
    [...rules.keys()]
      .filter((id) => rules.get(id)?.length)
      .sort(compareRuleIds)
      .map((id) => `${kind} ${id}`)
  )
  const ofOverrides = merged.overrides.flatMap(({rules}, index) =>
    Object.keys(rules)
      .filter((id) => rules[id])
      .map((id) => `overrides[${index}] ${id}`)
  )
  return [...ofKinds, ...ofOverrides]
}

/** The parts of a contract that some findings come from. */
export function firedIn({config: {merged}, project: {kinds}, ruleMap}: Run, findings: Finding[]): string[] {
  return findings.flatMap(({subject, rule, kind = kinds.of(subject)}) => [
    `${kind} ${rule}`,
    ...ruleMap
      .overridesFor(kind ?? '', subject)
      .map((override) => `overrides[${merged.overrides.indexOf(override)}] ${rule}`)
  ])
}
