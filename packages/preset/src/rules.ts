import fs from 'node:fs'
import {createRequire} from 'node:module'
import {limits} from '@skillfence/project'
import {compareRuleIds, type Rule} from '@skillfence/rule-kit'
import * as list from './rule-list.js'

export const rules: readonly Rule[] = Object.values<Rule>(list).sort((left, right) => compareRuleIds(left.id, right.id))

/** The ids of the findings that come from no rule, each with what it means. */
export const engineRules: ReadonlyMap<string, string> = new Map([
  ['baseline', 'The baseline may only shrink. Run `skillfence baseline prune` to drop an entry that no longer fires.'],
  [
    'input',
    `A file must be readable UTF-8 of at most ${limits.bytes} bytes, ${limits.depth} levels of nesting and ${limits.aliases} YAML alias expansions.`
  ]
])

/** A rule's readme, which the bundle carries beside it. */
export function manualOf({name}: Rule): string {
  const bundled = new URL(`manual/${name}.md`, import.meta.url)
  const file = fs.existsSync(bundled)
    ? bundled
    : createRequire(import.meta.url).resolve(`@skillfence/remark-lint-${name}/readme.md`)
  return fs.readFileSync(file, 'utf8')
}
