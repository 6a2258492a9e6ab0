import {compareRuleIds, type Rule} from '@skillfence/core'
import {createEngine, type Engine} from '@skillfence/engine'
import {allHosts} from '@skillfence/hosts'
import {languagesWith, loadParser, type Parse} from '@skillfence/languages'
import {manualOf} from '@skillfence/lint-rule/manual'
import {ruleList} from './rule-list.js'

export const rules: readonly Rule[] = (ruleList as Rule[]).toSorted((left, right) => compareRuleIds(left.id, right.id))

/** The engine with the rules, languages and hosts that ship. */
export function engineWith(parse: Parse): Engine {
  return createEngine({
    rules,
    languages: languagesWith(parse),
    hosts: allHosts,
    manualOf,
    ruleModule: new URL('rule.js', import.meta.url)
  })
}

export async function builtIn(): Promise<Engine> {
  return engineWith(await loadParser())
}
