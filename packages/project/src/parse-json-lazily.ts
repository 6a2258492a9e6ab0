import type {Field, Fields} from './field.js'
import type {Span} from './frontmatter.js'
import {limits, tooDeep} from './limits.js'
import {parseJson} from './parse-json.js'

/** Strict JSON. The built-in parser is far quicker but knows no places, so those are found when a finding needs one. */
export function parseJsonLazily(text: string): Fields {
  let located: Fields | undefined
  const root = (): Field | undefined => {
    located ??= parseJson(text)
    return located.status === 'ok' ? located.root : undefined
  }
  try {
    return {status: 'ok', root: new LazyField('', JSON.parse(text), root, 0)}
  } catch {
    return parseJson(text)
  }
}

class LazyField implements Field {
  readonly key: string
  readonly value: unknown
  readonly children: Field[]
  readonly plain = false
  readonly #locate: () => Field | undefined

  constructor(key: string, value: unknown, locate: () => Field | undefined, depth: number) {
    if (depth > limits.depth) throw new RangeError(tooDeep.problem)
    this.key = key
    this.value = value
    this.#locate = locate
    let byKey: Map<string, Field> | undefined
    const locateChild = (name: string): Field | undefined => {
      byKey ??= new Map(locate()?.children.map((child) => [child.key, child]))
      return byKey.get(name)
    }
    const entries = typeof value === 'object' && value !== null ? Object.entries(value) : []
    this.children = entries.map(([name, item]) => new LazyField(name, item, () => locateChild(name), depth + 1))
  }

  get at(): Span {
    return this.#locate()?.at ?? {start: 0, end: 0}
  }

  get keyAt(): Span {
    return this.#locate()?.keyAt ?? {start: 0, end: 0}
  }
}
