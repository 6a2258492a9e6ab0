import {matchesAny, option, pattern} from '@skillfence/core'
import * as v from 'valibot'

export const unfilledOption = option('Patterns of text that only holds the place of a value.', v.array(pattern), [
  String.raw`(?i)^[\[<(]\s*paste\b`,
  String.raw`(?i)^[\[<(]?(TODO|TBD)\b`,
  String.raw`^[\[<(]?(\.\.\.|…)[\]>)]?$`,
  String.raw`^\{\{[^}]*\}\}$`
])

export function isUnfilled(text: string, patterns: string[]): boolean {
  return text.trim() === '' || matchesAny(patterns, text.trim())
}
