import type {Node, ParseError} from 'jsonc-parser'
import type {Field, Fields} from './field.js'
import type {Span} from './frontmatter.js'
import {jsonc} from './libraries.js'
import {limits, tooDeep} from './limits.js'

/** `lenient` takes comments and trailing commas. */
export function parseJson(text: string, dialect: 'strict' | 'lenient' = 'strict'): Fields {
  const {getNodeValue, parseTree, printParseErrorCode} = jsonc()
  const errors: ParseError[] = []
  try {
    const lenient = dialect === 'lenient'
    const tree = parseTree(text, errors, {disallowComments: !lenient, allowTrailingComma: lenient})
    const [error] = errors
    if (tree && !error) return {status: 'ok', root: toField('', tree, tree, getNodeValue(tree), 0)}
    const code = error ? printParseErrorCode(error.error) : 'ValueExpected'
    return {status: 'invalid', reason: code.replace(/\B[A-Z]/g, ' $&').toLowerCase(), offset: error?.offset ?? 0}
  } catch (error) {
    if (error instanceof RangeError) return {status: 'unchecked', fault: tooDeep}
    throw error
  }
}

function toField(key: string, keyNode: Node, node: Node, value: unknown, depth: number): Field {
  if (depth > limits.depth) throw new RangeError(tooDeep.problem)
  const children = (node.children ?? []).map((child, index) => {
    const [name = child, item = child] = child.type === 'property' ? (child.children ?? []) : []
    const childKey = child.type === 'property' ? String(name.value) : String(index)
    return toField(childKey, name, item, (value as Record<string, unknown> | undefined)?.[childKey], depth + 1)
  })
  return {key, keyAt: spanOf(keyNode), value, at: spanOf(node), children, plain: false}
}

function spanOf({offset, length}: Node): Span {
  return {start: offset, end: offset + length}
}
