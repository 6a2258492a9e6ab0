import {type Field, type Fields, type Language, lazily, limits, type Span, tooDeep, valueFrom} from '@skillfence/core'
import type {Node, ParseError} from 'jsonc-parser'

export const jsoncLibrary = lazily<typeof import('jsonc-parser')>(import.meta.url, 'jsonc-parser')

export const json: Language = {id: 'json', name: 'JSON', extensions: ['json'], fields: (text) => parseJson(text)}
export const jsonc: Language = {
  id: 'jsonc',
  name: 'JSON',
  extensions: ['jsonc'],
  fields: (text) => parseJson(text, 'lenient')
}

/** `lenient` takes comments and trailing commas. Of two keys alike the last counts, and both are among the children. */
export function parseJson(text: string, dialect: 'strict' | 'lenient' = 'strict'): Fields {
  const {parseTree, printParseErrorCode} = jsoncLibrary()
  const errors: ParseError[] = []
  try {
    const lenient = dialect === 'lenient'
    const tree = parseTree(text, errors, {disallowComments: !lenient, allowTrailingComma: lenient})
    const [error] = errors
    if (tree && !error) return {status: 'ok', root: toField('', tree, tree, 0)}
    const code = error ? printParseErrorCode(error.error) : 'ValueExpected'
    return {status: 'invalid', reason: code.replace(/\B[A-Z]/g, ' $&').toLowerCase(), offset: error?.offset ?? 0}
  } catch (error) {
    if (error instanceof RangeError) return {status: 'unchecked', obstacle: tooDeep}
    throw error
  }
}

function toField(key: string, keyNode: Node, node: Node, depth: number): Field {
  if (depth > limits.depth) throw new RangeError(tooDeep.problem)
  const children = (node.children ?? []).map((child, index) => {
    const [name = child, item = child] = child.type === 'property' ? (child.children ?? []) : []
    return toField(child.type === 'property' ? String(name.value) : String(index), name, item, depth + 1)
  })
  const value = node.children ? valueFrom(children, node.type === 'array') : node.value
  return {key, keyAt: spanOfNode(keyNode), value, at: spanOfNode(node), children, plain: false}
}

function spanOfNode({offset, length}: Node): Span {
  return {start: offset, end: offset + length}
}
