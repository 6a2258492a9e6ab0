import {cached, Globs, isFolder, own, parentOf, type Roots, type Tree, toList} from '@skillfence/core'

/** For each root, its markers: the name of an entry in the folder, or a glob that ends in `/` for the folder itself. */
export type RootMarkers = Record<string, string | string[]>

export const builtInRoots = ['file', 'project']
export const defaultRoots: RootMarkers = {skill: 'SKILL.md', plugin: ['.claude-plugin', 'plugins/*/']}

/** Finds the named folders that a path lies in. */
export class ProjectRoots implements Roots {
  readonly #tree: Tree
  readonly #markers: RootMarkers
  readonly #folderGlobs = new Map<string, Globs>()
  readonly #nearest = new Map<string, Map<string, string | undefined>>()

  constructor(tree: Tree, markers: RootMarkers = {}) {
    this.#tree = tree
    this.#markers = {...defaultRoots, ...markers}
  }

  get names(): string[] {
    return Object.keys(this.#markers)
  }

  /** The nearest such root at or above a path. */
  of(name: string, path: string): string | undefined {
    if (name === 'project') return ''
    const folder = isFolder(path) ? path : parentOf(path)
    if (name === 'file') return folder
    const byFolder = cached(this.#nearest, name, () => new Map<string, string | undefined>())
    return cached(byFolder, folder, () => {
      if (this.#isRoot(name, folder)) return folder
      return folder === '' ? undefined : this.of(name, parentOf(folder))
    })
  }

  /** Globs that may start from a root, as `<skill>/references/**` does. */
  globs(patterns: readonly string[]): Globs {
    return new Globs(patterns, (name, path) => this.of(name, path))
  }

  /** The path of the entry that makes a folder such a root. */
  markerIn(name: string, folder: string): string | undefined {
    const entries = this.#tree.entries(folder)
    // Most folders lack even the first name on the way to a marker, which spares a look further in.
    const marker = this.markersOf(name).find((marker) =>
      marker.includes('/')
        ? !isFolder(marker) && entries?.has(marker.slice(0, marker.indexOf('/'))) && this.#tree.typeOf(folder + marker)
        : entries?.has(marker)
    )
    return marker && folder + marker
  }

  #isRoot(name: string, folder: string): boolean {
    return (
      this.markerIn(name, folder) !== undefined ||
      cached(this.#folderGlobs, name, () => new Globs(this.markersOf(name).filter(isFolder))).selects(folder)
    )
  }

  markersOf(name: string): string[] {
    return toList(own(this.#markers, name))
  }
}
