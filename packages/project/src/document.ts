import type {Nodes, Root} from 'mdast'
import {cached} from './collections.js'
import {type Content, contentOf} from './content.js'
import {type Field, type Fields, selectFields} from './field.js'
import {findFrontmatter, type Span} from './frontmatter.js'
import {type Fault, tooDeep} from './limits.js'
import {Lines} from './lines.js'
import {parseJsonLazily} from './parse-json-lazily.js'
import {parseYaml} from './parse-yaml.js'
import {type Format, formatOf, nameOf} from './paths.js'
import {opensTooManyContainers, type Parse, parseSyntax, type Syntax} from './syntax.js'

export interface DocumentSource {
  read: () => Content
  parse: Parse
  /** Called when the document starts to hold derived data, so that its owner can have it dropped later. */
  onDerive: (document: Document) => void
}

const noSyntax: Syntax = {tree: {type: 'root', children: []}, byType: new Map()}

/** One file or folder. Nothing is read or parsed until it is asked for, and a file with a fault reads as empty. */
export class Document {
  readonly path: string
  readonly format: Format
  readonly #source: DocumentSource
  readonly #derived = new Map<unknown, unknown>()
  #loaded: Content | undefined
  #fields: Fields | undefined
  #lateFault: Fault | undefined

  constructor(path: string, source: DocumentSource) {
    this.path = path
    this.format = formatOf(path)
    this.#source = source
  }

  get name(): string {
    return nameOf(this.path)
  }

  get text(): string {
    return this.#content.text
  }

  get bom(): boolean {
    return this.#content.bom
  }

  /** Some faults show only on parsing, so ask again after reading the tree or the fields. */
  get fault(): Fault | undefined {
    return this.#content.fault ?? this.#lateFault
  }

  /** Where the text after the frontmatter starts. */
  get bodyStart(): number {
    return (this.format === 'markdown' && findFrontmatter(this.text)?.end) || 0
  }

  get lines(): Lines {
    return this.derive(linesOf)
  }

  get tree(): Root {
    return this.#syntax.tree
  }

  get fields(): Fields {
    this.#fields ??= this.#parseFields()
    if (this.#fields.status === 'unchecked') this.#lateFault = this.#fields.fault
    return this.#fields
  }

  /** The field at a dotted path. */
  field(path: string): Field | undefined {
    return this.fields.status === 'ok' ? selectFields(this.fields.root, path)[0] : undefined
  }

  nodes<Type extends Nodes['type']>(type: Type): Extract<Nodes, {type: Type}>[] {
    return (this.#syntax.byType.get(type) ?? []) as Extract<Nodes, {type: Type}>[]
  }

  slice({start, end}: Span): string {
    return this.text.slice(start, end)
  }

  /** The same file with other text, to see what an edit would make of it. */
  withText(text: string): Document {
    return new Document(this.path, {...this.#source, read: () => contentOf(text)})
  }

  /** Computes something from this document once, for all rules. */
  derive<Value>(compute: (document: Document) => Value): Value {
    return this.#remember(compute, () => compute(this))
  }

  /** Drops the tree and all else that can be computed again. */
  forget(): void {
    this.#derived.clear()
  }

  #remember<Value>(key: unknown, compute: () => Value): Value {
    if (this.#derived.size === 0) this.#source.onDerive(this)
    return cached(this.#derived, key, compute) as Value
  }

  get #content(): Content {
    this.#loaded ??= this.#load()
    return this.#loaded
  }

  #load(): Content {
    if (this.format === 'folder') return {text: '', bom: false}
    const content = this.#source.read()
    const deep = this.format === 'markdown' && opensTooManyContainers(content.text)
    return deep ? {text: '', bom: false, fault: tooDeep} : content
  }

  get #syntax(): Syntax {
    return this.#remember(noSyntax, () => {
      if (this.format !== 'markdown' || this.#content.fault) return noSyntax
      const syntax = parseSyntax(this.text, this.#source.parse)
      if (!syntax) this.#lateFault = tooDeep
      return syntax ?? noSyntax
    })
  }

  #parseFields(): Fields {
    const {text, fault} = this.#content
    if (fault) return {status: 'unchecked', fault}
    if (this.format === 'json') return parseJsonLazily(text)
    if (this.format === 'yaml') return parseYaml(text, {start: 0, end: text.length})
    const frontmatter = this.format === 'markdown' ? findFrontmatter(text) : undefined
    return frontmatter ? parseYaml(text, frontmatter.yaml) : {status: 'absent'}
  }
}

function linesOf(document: Document): Lines {
  return new Lines(document.text)
}
