import {type Document, defaultNameOf, type Field, type Span} from '@skillfence/project'

export interface Item {
  text: string
  at: Span
}

/** A field from its key to the end of its value, so that a finding starts on the key's line in any scalar style. */
export function wholeField(file: Document, {keyAt, at}: Field): Span {
  return {start: keyAt.start, end: Math.max(keyAt.end, at.start + file.slice(at).trimEnd().length)}
}

/** The items of a list, or else the field itself. */
export function itemsOf(field: Field): Field[] {
  return Array.isArray(field.value) ? field.children : [field]
}

/** The trimmed text of a scalar. */
export function textOfField(field: Field | undefined): string | undefined {
  const value = field?.value
  return ['string', 'number', 'boolean'].includes(typeof value) ? String(value).trim() : undefined
}

export function isBlank(field: Field | undefined): boolean {
  return field?.value === undefined || field.value === null || textOfField(field) === ''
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
