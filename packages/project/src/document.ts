import {
  cached,
  type Document,
  extensionOf,
  type Field,
  type Fields,
  isFolder,
  isMarkdown,
  type Language,
  Lines,
  nameOf,
  type Obstacle,
  type Span,
  type Syntax,
  selectFields,
  tooDeep
} from '@skillfence/core'
import type {Nodes, Root} from 'mdast'
import {type Content, contentOf} from './content.js'

export interface DocumentSource {
  read: () => Content
  languages: readonly Language[]
  /** Called when the document starts to hold derived data, so that its owner can have it dropped later. */
  onDerive: (document: LazyDocument) => void
}

const noSyntax: Syntax = {tree: {type: 'root', children: []}, byType: new Map()}

const folder: Language = {id: 'folder', name: 'folder', extensions: []}

export function languageOf(path: string, languages: readonly Language[]): Language {
  if (isFolder(path)) return folder
  const extension = isMarkdown(path) ? 'md' : extensionOf(path)
  const fitting = languages.find(({extensions}) => extensions.includes(extension))
  return fitting ?? languages.find(({extensions}) => extensions.length === 0) ?? folder
}

export class LazyDocument implements Document {
  readonly path: string
  readonly language: Language
  readonly #source: DocumentSource
  readonly #derived = new Map<unknown, unknown>()
  #loaded: Content | undefined
  #fields: Fields | undefined
  #lateObstacle: Obstacle | undefined

  constructor(path: string, source: DocumentSource, language = languageOf(path, source.languages)) {
    this.path = path
    this.language = language
    this.#source = source
  }

  get format(): string {
    return this.language.id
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

  /** Some obstacles show only on parsing, so ask again after reading the tree or the fields. */
  get obstacle(): Obstacle | undefined {
    return this.#content.obstacle ?? this.#lateObstacle
  }

  /** Where the text after the frontmatter starts. */
  get bodyStart(): number {
    return this.language.bodyStart?.(this.text) ?? 0
  }

  get lines(): Lines {
    return this.derive(linesOf)
  }

  get tree(): Root {
    return this.#syntax.tree
  }

  get fields(): Fields {
    this.#fields ??= this.#parseFields()
    if (this.#fields.status === 'unchecked') this.#lateObstacle = this.#fields.obstacle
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
    return new LazyDocument(this.path, {...this.#source, read: () => contentOf(text)}, this.language)
  }

  readAs(id: string): Document {
    const language = this.#source.languages.find((candidate) => candidate.id === id) ?? this.language
    return language === this.language
      ? this
      : this.#remember(language, () => new LazyDocument(this.path, this.#source, language))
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
    const obstacle = this.language.obstacleOf?.(content.text)
    return obstacle ? {text: '', bom: false, obstacle} : content
  }

  get #syntax(): Syntax {
    return this.#remember(noSyntax, () => {
      if (!this.language.syntax || this.#content.obstacle) return noSyntax
      const syntax = this.language.syntax(this.text)
      if (!syntax) this.#lateObstacle = tooDeep
      return syntax ?? noSyntax
    })
  }

  #parseFields(): Fields {
    const {text, obstacle} = this.#content
    if (obstacle) return {status: 'unchecked', obstacle}
    return this.language.fields?.(text) ?? {status: 'absent'}
  }
}

function linesOf(document: Document): Lines {
  return new Lines(document.text)
}

/** A text that lies in no project. */
export function documentOf(path: string, text: string, languages: readonly Language[]): Document {
  return new LazyDocument(path, {read: () => contentOf(text), languages, onDerive() {}})
}
