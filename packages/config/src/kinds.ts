import {cached, Globs, type KindIndex, type Listing, type Roots} from '@skillfence/project'
import type {Kind} from './merge.js'

interface Entry {
  name: string
  kind: Kind
  globs: Globs
}

/** Which paths are of which kind. */
export class Kinds implements KindIndex {
  readonly #kinds: Entry[]
  readonly #listing: Listing
  readonly #roots: Roots
  readonly #byPath = new Map<string, string[]>()
  readonly #byFolder = new Map<string, string[]>()

  constructor(kinds: Map<string, Kind>, listing: Listing, roots: Roots) {
    this.#kinds = [...kinds].map(([name, kind]) => ({name, kind, globs: roots.globs(kind.match ?? [])}))
    this.#listing = listing
    this.#roots = roots
  }

  /** More than one is a config problem. When no firm kind claims a path, the first fallback kind that does has it. */
  all(path: string): string[] {
    return cached(this.#byPath, path, () => {
      const claims = ({kind, globs}: Entry): boolean => globs.selects(path) && this.#liesRight(kind, path)
      const firm = this.#kinds.filter((entry) => !entry.kind.fallback && claims(entry))
      const fallback = firm.length === 0 && this.#kinds.find((entry) => entry.kind.fallback && claims(entry))
      return fallback ? [fallback.name] : firm.map(({name}) => name)
    })
  }

  of(path: string): string | undefined {
    return this.all(path)[0]
  }

  paths(kind: string, under = ''): string[] {
    return cached(this.#byFolder, `${kind}\0${under}`, () => {
      const globs = this.#kinds.find(({name}) => name === kind)?.globs ?? new Globs([])
      return this.#listing.selectedBy(globs, under).filter((path) => this.of(path) === kind)
    })
  }

  #liesRight({inside, outside}: Kind, path: string): boolean {
    if (inside !== undefined && this.#roots.of(inside, path) === undefined) return false
    return outside === undefined || this.#roots.of(outside, path) === undefined
  }
}
