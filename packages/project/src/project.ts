import {cached} from './collections.js'
import type {Disk} from './disk.js'
import {Document} from './document.js'
import type {Listing} from './listing.js'
import type {Roots} from './roots.js'
import type {Parse} from './syntax.js'

/** How many documents keep their tree at once. Memory stays flat however large the project is. */
const treesKept = 4

export interface KindIndex {
  of(path: string): string | undefined
  /** The paths of a kind under a folder, in listing order. */
  paths(kind: string, under?: string): string[]
}

export interface NamespaceSource {
  kind: string
  field?: string
  prefix?: string
  where?: Record<string, string | number | boolean>
}

export interface Namespace {
  names?: string[]
  from?: NamespaceSource[]
}

export interface ProjectParts {
  listing: Listing
  roots: Roots
  kinds: KindIndex
  namespaces: Record<string, Namespace>
  parse: Parse
}

/** A lazy, read-only view of a project, good for one run. */
export class Project {
  readonly disk: Disk
  readonly listing: Listing
  readonly roots: Roots
  readonly kinds: KindIndex
  readonly namespaces: Record<string, Namespace>
  readonly #parse: Parse
  readonly #documents = new Map<string, Document>()
  readonly #holdingTrees = new Set<Document>()
  readonly #indexes = new Map<string, unknown>()

  constructor({listing, roots, kinds, namespaces, parse}: ProjectParts) {
    this.disk = listing.disk
    this.listing = listing
    this.roots = roots
    this.kinds = kinds
    this.namespaces = namespaces
    this.#parse = parse
  }

  file(path: string): Document {
    return cached(this.#documents, path, () => {
      const read = () => this.disk.read(path)
      return new Document(path, {read, parse: this.#parse, onDerive: (document) => this.#hold(document)})
    })
  }

  /** Lets go of a file that has been checked, since few are asked for again. */
  release(path: string): void {
    this.#documents.delete(path)
    this.disk.release(path)
  }

  /** The path that a link stands for, or else the path itself. */
  realPath(path: string): string {
    const target = this.disk.typeOf(path) === 'link' ? this.disk.follow(path) : 'broken'
    return typeof target === 'string' ? path : target.path
  }

  isSameFile(left: string, right: string): boolean {
    return this.realPath(left) === this.realPath(right)
  }

  /** Builds something over many files once a run. The key names the index and all that it depends on. */
  index<Value>(key: unknown[], build: () => Value): Value {
    return cached(this.#indexes, JSON.stringify(key), build) as Value
  }

  #hold(document: Document): void {
    this.#holdingTrees.delete(document)
    this.#holdingTrees.add(document)
    for (const oldest of this.#holdingTrees) {
      if (this.#holdingTrees.size <= treesKept) break
      oldest.forget()
      this.#holdingTrees.delete(oldest)
    }
  }
}
