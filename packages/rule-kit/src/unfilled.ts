import * as v from 'valibot'
import {option, pattern} from './options.js'
import {matchesAny} from './patterns.js'

export const unfilledOption = option('Patterns of text that only holds the place of a value.', v.array(pattern), [
  String.raw`(?i)^[\[<(]\s*paste\b`,
  String.raw`(?i)^[\[<(]?(TODO|TBD)\b`,
  String.raw`^[\[<(]?(\.\.\.|…)[\]>)]?$`,
  String.raw`^\{\{[^}]*\}\}$`
])

export function isUnfilled(text: string, patterns: string[]): boolean {
  return text.trim() === '' || matchesAny(patterns, text.trim())
}
