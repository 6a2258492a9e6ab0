// What lies under the cursor.

import {type Document, type Field, rootField, type Span} from '@skillfence/core'
import type {FieldPath} from '@skillfence/model/vocabulary'
import {holds} from './open-file.js'

/** The run of such characters around an offset. None of them may be a line end. */
export function wordAt(text: string, offset: number, character: RegExp): Span {
  let [start, end] = [offset, offset]
  while (character.test(text.charAt(start - 1))) start--
  while (character.test(text.charAt(end))) end++
  return {start, end}
}

/** The fields of a file. Comments in JSON are let pass, since some hosts take them. */
export function rootOf(file: Document): Field | undefined {
  return rootField(file.language.name === 'JSON' ? file.readAs('jsonc') : file)
}

/** The way down to the deepest field that passes a test. A table of TOML need not lie inside its holder, so all are tried. */
export function trailTo(field: Field, isIt: (field: Field, holder: Field) => boolean): FieldPath | undefined {
  for (const child of field.children) {
    const below = trailTo(child, isIt) ?? (isIt(child, field) ? [child] : undefined)
    if (below) return [field, ...below]
  }
  return undefined
}

/** The key, or else the plain value, that an offset is in. */
export function spotAt(file: Document, offset: number): {trail: FieldPath; isKey: boolean; at: Span} | undefined {
  const root = rootOf(file)
  // All the keys of `[a.b]` in TOML have the same place, and the word tells them apart.
  const word = file.slice(wordAt(file.text, offset, /[\w$-]/))
  const isOnKey = ({key, keyAt}: Field, holder: Field): boolean =>
    !Array.isArray(holder.value) && holds(keyAt, offset) && key.includes(word)
  const ofKey = root && trailTo(root, isOnKey)
  const trail = ofKey ?? (root && trailTo(root, ({at, value}) => typeof value !== 'object' && holds(at, offset)))
  if (!trail) return undefined
  const {keyAt, at} = trail.at(-1) as Field
  return {trail, isKey: trail === ofKey, at: ofKey ? keyAt : at}
}

/** A trail as a dotted path, in which an item of a list adds no step. */
export function pathOf(trail: FieldPath): string {
  return trail.flatMap(({key}, index) => (index === 0 || Array.isArray(trail[index - 1]?.value) ? [] : key)).join('.')
}
