import {cached, type Field, type Language, lazily, limits, type Span, tooDeep, valueFrom} from '@skillfence/core'
import type {AST} from 'toml-eslint-parser'

const library = lazily<typeof import('toml-eslint-parser')>(import.meta.url, 'toml-eslint-parser')

export const toml: Language = {
  id: 'toml',
  name: 'TOML',
  extensions: ['toml'],
  fields(text) {
    try {
      const root = container('', {start: 0, end: 0}, {start: 0, end: text.length}, false)
      const builder = new Builder()
      for (const node of library().parseTOML(text, {tomlVersion: '1.1'}).body[0].body) builder.add(root, node)
      return {status: 'ok', root: withValues(root, 0)}
    } catch (error) {
      if (error instanceof RangeError) return {status: 'unchecked', obstacle: tooDeep}
      if (!(error instanceof library().ParseError)) throw error
      return {status: 'invalid', reason: error.message, offset: error.index}
    }
  }
}

function container(key: string, keyAt: Span, at: Span, isList: boolean): Field {
  return {key, keyAt, at, value: isList ? [] : {}, children: [], plain: false}
}

function spanOfNode({range: [start, end]}: AST.TOMLNode): Span {
  return {start, end}
}

/** A table can be added to from anywhere in the file, so its fields are gathered by key. */
class Builder {
  readonly #byKey = new Map<Field, Map<string, Field>>()

  add(holder: Field, node: AST.TOMLKeyValue | AST.TOMLTable): void {
    const keyAt = spanOfNode(node.key)
    if (node.type === 'TOMLTable') {
      const table = this.#descend(holder, node.resolvedKey, keyAt)
      for (const pair of node.body) this.add(table, pair)
      return
    }
    const keys = library().getStaticTOMLValue(node.key)
    this.#descend(holder, keys.slice(0, -1), keyAt).children.push(this.#content(keys.at(-1) ?? '', keyAt, node.value))
  }

  #content(key: string, keyAt: Span, node: AST.TOMLContentNode): Field {
    const field = container(key, keyAt, spanOfNode(node), node.type === 'TOMLArray')
    if (node.type === 'TOMLValue') field.value = node.value instanceof Date ? node.value.toISOString() : node.value
    else if (node.type === 'TOMLArray')
      field.children = node.elements.map((item, index) => this.#content(String(index), spanOfNode(item), item))
    else for (const pair of node.body) this.add(field, pair)
    return field
  }

  #descend(from: Field, keys: (string | number)[], at: Span): Field {
    return keys.reduce<Field>(
      (holder, key, index) =>
        cached(
          cached(this.#byKey, holder, () => new Map()),
          String(key),
          () => {
            const child = container(String(key), at, at, typeof keys[index + 1] === 'number')
            holder.children.push(child)
            return child
          }
        ),
      from
    )
  }
}

function withValues(field: Field, depth: number): Field {
  if (depth > limits.depth) throw new RangeError(tooDeep.problem)
  for (const child of field.children) withValues(child, depth + 1)
  if (typeof field.value === 'object') field.value = valueFrom(field.children, Array.isArray(field.value))
  return field
}
