import type {Span} from './frontmatter.js'
import type {Fault} from './limits.js'

/** A value in frontmatter, JSON or YAML, with its place. */
export interface Field {
  /** The key in a map, or the index in a list. */
  key: string
  keyAt: Span
  value: unknown
  at: Span
  children: Field[]
  /** Whether it is a YAML scalar with no quotes, which ` #` ends. */
  plain: boolean
}

export type Fields =
  | {status: 'ok'; root: Field}
  | {status: 'absent'}
  | {status: 'invalid'; reason: string; offset: number}
  | {status: 'unchecked'; fault: Fault}

/** The fields at a dotted path such as `metadata.owner`. `plugins[].name` takes every item of a list. */
export function selectFields(from: Field, path: string): Field[] {
  const literal = from.children.findLast((child) => child.key === path)
  if (literal || !/[.[]/.test(path)) return literal ? [literal] : []
  return path.split(/\.|(?=\[\])/).reduce(
    (fields, step) =>
      fields.flatMap((field) => {
        if (step === '[]') return Array.isArray(field.value) ? field.children : []
        return field.children.findLast((child) => child.key === step) ?? []
      }),
    [from]
  )
}
