import type {Nodes, Root} from 'mdast'
import {type Field, type Fields, type Span, selectFields} from './field.js'
import type {Language} from './language.js'
import type {Obstacle} from './limits.js'
import type {Lines} from './lines.js'

/** One file or folder. Nothing is read or parsed until it is asked for, and a file with an obstacle reads as empty. */
export interface Document {
  readonly path: string
  readonly name: string
  readonly language: Language
  /** The id of its language, or `folder`. */
  readonly format: string
  /** Without its byte order mark. */
  readonly text: string
  readonly bom: boolean
  /** Some obstacles show only on parsing, so ask again after reading the tree or the fields. */
  readonly obstacle: Obstacle | undefined
  /** Where the text after the frontmatter starts. */
  readonly bodyStart: number
  readonly lines: Lines
  readonly tree: Root
  readonly fields: Fields
  /** The field at a dotted path. */
  field(path: string): Field | undefined
  nodes<Type extends Nodes['type']>(type: Type): Extract<Nodes, {type: Type}>[]
  slice(span: Span): string
  /** The same file with other text, to see what an edit would make of it. */
  withText(text: string): Document
  /** The same file in another language, as when a host allows comments in a `.json` file. */
  readAs(language: string): Document
  /** Computes something from this document once, for all rules. */
  derive<Value>(compute: (document: Document) => Value): Value
}

/** A field from its key to the end of its value, so that a finding starts on the key's line in any scalar style. */
export function wholeField(file: Document, {keyAt, at}: Field): Span {
  return {start: keyAt.start, end: Math.max(keyAt.end, at.start + file.slice(at).trimEnd().length)}
}

/** Every field at a dotted path: `tools[].name` is in each item of the list. */
export function fieldsAt(file: Document, path: string): Field[] {
  const root = rootField(file)
  return root ? selectFields(root, path) : []
}

export function rootField({fields}: Document): Field | undefined {
  return fields.status === 'ok' ? fields.root : undefined
}

/** A line end is one byte, so that a Windows checkout gets the same verdict. */
export function bytesOf(text: string): number {
  return Buffer.byteLength(text.replaceAll('\r\n', '\n'))
}
