import fs from 'node:fs'
import {createRequire} from 'node:module'
import {compareRuleIds, type Rule} from '@skillfence/rule-kit'
import * as list from './rule-list.js'

export const rules: readonly Rule[] = Object.values<Rule>(list).sort((left, right) => compareRuleIds(left.id, right.id))

/** A rule's readme, which the bundle carries beside it. */
export function manualOf({name}: Rule): string {
  const bundled = new URL(`manual/${name}.md`, import.meta.url)
  const file = fs.existsSync(bundled)
    ? bundled
    : createRequire(import.meta.url).resolve(`@skillfence/remark-lint-${name}/readme.md`)
  return fs.readFileSync(file, 'utf8')
}
