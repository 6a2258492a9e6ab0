import type {Node, ObjectExpression, Statement} from '@babel/types'
import type {Field, Fields, Language, Span} from '@skillfence/core'
import {childOf, lazily, limits, tooDeep, valueFrom} from '@skillfence/core'

const babel = lazily<typeof import('@babel/parser')>(import.meta.url, '@babel/parser')

/** TypeScript and JavaScript. A module's fields are the object literal that it exports. It is never run. */
export const script: Language = {
  id: 'script',
  name: 'TypeScript or JavaScript',
  extensions: ['ts', 'mts', 'cts', 'tsx', 'js', 'mjs', 'cjs', 'jsx'],
  isRaw: true,
  fields(text) {
    try {
      return fieldsOf(statementsIn(text))
    } catch (error) {
      if (error instanceof RangeError) return {status: 'unchecked', obstacle: tooDeep}
      if (!(error instanceof SyntaxError)) throw error
      return {
        status: 'invalid',
        reason: error.message.replace(/\.? \(\d+:\d+\)$/, ''),
        offset: (error as {pos?: number}).pos ?? 0
      }
    }
  }
}

function statementsIn(text: string): Statement[] {
  const parse = (...plugins: 'jsx'[]): Statement[] =>
    babel().parse(text, {sourceType: 'module', errorRecovery: true, plugins: ['typescript', 'decorators', ...plugins]})
      .program.body
  try {
    return parse()
  } catch {
    // `<T>x` is a cast in .ts and a tag in .tsx, so no one setting reads both.
    return parse('jsx')
  }
}

function fieldsOf(statements: Statement[]): Fields {
  const constants = new Map<string, Node>()
  const named: Node[] = []
  const main: Node[] = []
  for (const statement of statements) {
    const isExport = statement.type === 'ExportNamedDeclaration'
    const declaration = isExport ? statement.declaration : statement
    for (const {id, init} of declaration?.type === 'VariableDeclaration' ? declaration.declarations : []) {
      if (init && id.type === 'Identifier') constants.set(id.name, init)
      if (init && isExport) named.push(init)
    }
    if (isExport)
      named.push(...statement.specifiers.map((specifier) => ('local' in specifier ? specifier.local : specifier)))
    if (statement.type === 'ExportDefaultDeclaration') main.push(statement.declaration)
    if (statement.type === 'TSExportAssignment') main.push(statement.expression)
    if (statement.type === 'ExpressionStatement') main.push(...commonJsExport(statement.expression))
  }
  const [first] = [...main, ...named]
  if (!first) return {status: 'absent'}
  const found = (main.length > 0 ? main : named).flatMap((node) => literalIn(node, constants) ?? [])
  // Beside a definition, a module may export helpers such as `z.object({...})`. The definition is the one with a name.
  const roots = found.map((literal) => toField('', literal, literal, 0))
  const root = roots.find((candidate) => typeof childOf(candidate, 'name')?.value === 'string') ?? roots.at(-1)
  return {status: 'ok', root: root ?? {...toField('', first, first, 0), value: {}, children: [], open: true}}
}

function commonJsExport(node: Node): Node[] {
  if (node.type !== 'AssignmentExpression' || node.left.type !== 'MemberExpression') return []
  return keyOf(node.left.object) === 'module' && keyOf(node.left.property) === 'exports' ? [node.right] : []
}

function literalIn(wrapped: Node, constants: Map<string, Node>): ObjectExpression | undefined {
  const node = unwrapped(wrapped)
  if (node.type === 'ObjectExpression') return node
  if (node.type === 'CallExpression' || node.type === 'NewExpression')
    return node.arguments.map((argument) => literalIn(argument, constants)).find(Boolean)
  const value = node.type === 'Identifier' ? constants.get(node.name) : undefined
  // Each name is followed once, so that two that refer to each other end the search.
  return value && literalIn(value, new Map([...constants].filter(([, other]) => other !== value)))
}

function unwrapped(node: Node): Node {
  const isCast = ['TSAsExpression', 'TSSatisfiesExpression', 'TSNonNullExpression', 'TSTypeAssertion'].includes(
    node.type
  )
  return isCast ? unwrapped((node as {expression: Node}).expression) : node
}

function keyOf(node: Node): string | undefined {
  if (node.type === 'Identifier') return node.name
  return node.type === 'StringLiteral' || node.type === 'NumericLiteral' ? String(node.value) : undefined
}

function toField(key: string, keyNode: Node, wrapped: Node, depth: number): Field {
  if (depth > limits.depth) throw new RangeError(tooDeep.problem)
  const node = unwrapped(wrapped)
  const place = {key, keyAt: spanOfNode(keyNode), at: spanOfNode(node), plain: false}
  if (node.type === 'ArrayExpression') {
    const children = node.elements.flatMap((item, index) => (item ? toField(String(index), item, item, depth + 1) : []))
    return {...place, children, value: valueFrom(children, true), open: children.some(({computed}) => computed)}
  }
  if (node.type === 'ObjectExpression') {
    const children = node.properties.flatMap((property) => {
      if (property.type === 'SpreadElement' || property.computed) return []
      return toField(
        keyOf(property.key) ?? '',
        property.key,
        property.type === 'ObjectProperty' ? property.value : property,
        depth + 1
      )
    })
    return {...place, children, value: valueFrom(children, false), open: children.length < node.properties.length}
  }
  const value = scalarOf(node)
  return {...place, children: [], value, computed: value === undefined}
}

function scalarOf(node: Node): unknown {
  if (node.type === 'StringLiteral' || node.type === 'NumericLiteral' || node.type === 'BooleanLiteral')
    return node.value
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked
  if (node.type === 'UnaryExpression' && node.operator === '-' && node.argument.type === 'NumericLiteral')
    return -node.argument.value
  return node.type === 'NullLiteral' ? null : undefined
}

function spanOfNode({start, end}: Node): Span {
  return {start: start ?? 0, end: end ?? 0}
}
