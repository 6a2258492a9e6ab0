import type {Document, Field, Span} from '@skillfence/core'
import {defaultNameOf, isUnknown, itemsOf, rootField, textOfField} from '@skillfence/core'

export interface Item {
  text: string
  at: Span
}

export function isBlank(field: Field | undefined): boolean {
  if (field?.computed) return false
  return field?.value === undefined || field.value === null || textOfField(field) === ''
}

/** Whether code may give a file's field a value that cannot be seen. */
export function hasUnknown(file: Document, path: string): boolean {
  const root = rootField(file)
  return root !== undefined && isUnknown(root, path)
}

/** What a file calls itself in a field, or else what its path calls it. */
export function declaredName(file: Document, field?: string | false): string {
  return ((field && textOfField(file.field(field))) || defaultNameOf(file.path)).normalize()
}

/** Finds pieces of a field's value in its source, in order. An escaped or folded piece gets the whole value. */
export function pieceFinder(file: Document, field: Field): (piece: string) => Span {
  const source = file.slice(field.at)
  let from = 0
  return (piece) => {
    const found = source.indexOf(piece, from)
    if (found === -1) return field.at
    from = found + piece.length
    return {start: field.at.start + found, end: field.at.start + from}
  }
}

/**
 * The names in a list, or in text where commas or spaces part them. `Bash(git add *)` is the name `Bash`.
 * `isName` keeps a name with spaces whole.
 */
export function namesIn(file: Document, field: Field, isName: (text: string) => boolean = () => false): Item[] {
  const isList = Array.isArray(field.value)
  return itemsOf(field).flatMap((item) => {
    const find = pieceFinder(file, item)
    const value = textOfField(item) ?? ''
    const pieces = withoutArguments(value).split(/[,\n]/)
    return pieces
      .flatMap((piece) => (isList || isName(piece.trim()) ? piece.trim() : piece.split(/\s+/)))
      .map((piece) => piece.replace(/^["'[]+|["'\]]+$/g, ''))
      .filter(Boolean)
      .map((piece) => ({text: piece.normalize(), at: find(piece)}))
  })
}

function withoutArguments(value: string): string {
  // A comma inside the brackets of a YAML flow list cuts `Agent(a, b)` in two, and leaves `b)` as an item.
  if (/^[^(]*\)$/.test(value)) return ''
  let depth = 0
  let rest = ''
  for (const character of value) {
    if (character === '(') depth++
    else if (character === ')') depth = Math.max(depth - 1, 0)
    else if (depth === 0) rest += character
  }
  return rest
}
