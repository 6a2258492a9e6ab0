import type {Document} from '@skillfence/core'
import {fieldsAt, textOfField, toRegExp} from '@skillfence/core'
import {type Item, pieceFinder} from './fields.js'
import {withoutBlocks, withoutComments} from './prose.js'

/** The names that a pattern finds in some fields and in the body: its first group, or else the whole match. */
export function patternMatches(
  file: Document,
  pattern: string,
  fields: string[],
  searchBody: boolean,
  searchCode = false
): Item[] {
  const expression = toRegExp(pattern, 'gd')
  const inFields = fields
    .flatMap((key) => fieldsAt(file, key))
    .flatMap((field) => {
      const find = pieceFinder(file, field)
      return Array.from((textOfField(field) ?? '').matchAll(expression), (match) => {
        const text = match[1] ?? match[0]
        // Passing the lead-in first tells this mention of a word from an earlier one.
        find(match[0].slice(0, match[0].indexOf(text)).trim())
        return {text, at: find(text)}
      })
    })
  const isSearched = searchBody && (file.format === 'markdown' || file.language.isRaw)
  const body = !isSearched
    ? ''
    : file.language.isRaw
      ? file.text
      : searchCode
        ? withoutComments(file)
        : withoutBlocks(file)
  const inBody = Array.from(body.matchAll(expression), (match) => {
    const [start, end] = match.indices?.[1] ?? match.indices?.[0] ?? [0, 0]
    return {text: body.slice(start, end), at: {start, end}}
  })
  // The fields of a module are part of its text.
  const starts = new Set(inFields.map(({at}) => at.start))
  return [...inFields, ...inBody.filter(({at}) => !starts.has(at.start))]
    .filter(({text}) => text !== '')
    .map(({text, at}) => ({text: text.normalize(), at}))
}
