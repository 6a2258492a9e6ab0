import {cached, groupBy} from './collections.js'
import {GlobSet} from './glob-set.js'
import {ancestorsOf, isFolder, withoutSlash} from './paths.js'

/** The nearest such root at or above a path. */
export type RootOf = (name: string, path: string) => string | undefined

/** The globs of a list that start from one root, parted by whether they name files or folders. */
interface Group {
  root: string | undefined
  files: GlobSet | undefined
  folders: GlobSet | undefined
  /** Whether the root itself is named, as in `<skill>/`. */
  namesRoot: boolean
}

/** Many kinds and tiers have the same lists. */
const sets = new Map<string, GlobSet>()

function setOf(globs: string[]): GlobSet | undefined {
  const sources = globs.map((glob) => withoutSlash(glob.normalize().replace(/^(?:\.?\/)+/, '')))
  return globs.length > 0 ? cached(sets, sources.join('\0'), () => new GlobSet(sources)) : undefined
}

/** `<skill>/actions/*.md` starts from the skill that a path lies in. */
function groupsByRoot(patterns: string[], hasRoots: boolean): Group[] {
  const parts = patterns.map((pattern) => {
    const [, root, glob = pattern] = (hasRoots && /^<([^/<>]+)>\/(.*)$/.exec(pattern)) || []
    return {root, glob}
  })
  return [...groupBy(parts, ({root}) => root)].map(([root, same]) => {
    const globs = same.map(({glob}) => glob)
    return {
      root,
      files: setOf(globs.filter((glob) => !isFolder(glob))),
      folders: setOf(globs.filter((glob) => glob.endsWith('/'))),
      namesRoot: globs.includes('')
    }
  })
}

/** A list of globs from the root, in which `!` excludes, whatever the order. */
export class Globs {
  readonly #patterns: readonly string[]
  readonly #included: Group[]
  readonly #rootOf: RootOf | undefined
  #excluded: Group[] | undefined

  constructor(patterns: readonly string[], rootOf?: RootOf) {
    this.#patterns = patterns
    this.#rootOf = rootOf
    this.#included = groupsByRoot(
      patterns.filter((pattern) => !pattern.startsWith('!')),
      Boolean(rootOf)
    )
  }

  /** A glob with a trailing `/` selects folders, any other selects files. */
  selects(path: string): boolean {
    for (const group of this.#included) if (this.#selectedBy(group, path)) return !this.#excludes(path)
    return false
  }

  /** A quick test that every file in a folder passes if it is selected. Exclusions are not applied. */
  sieveIn(folder: string): (name: string) => boolean {
    const tests = this.#included.flatMap((group) => {
      const local = this.#local(group, folder)
      return group.files && local !== undefined ? group.files.matchesIn(local) : []
    })
    return (name) => {
      const normal = name.normalize()
      for (const test of tests) if (test(normal)) return true
      return false
    }
  }

  /** Files and folders alike, with all that is under a glob that ends in `/`. Exclusions alone cover the rest. */
  covers(path: string): boolean {
    const included =
      this.#included.length === 0
        ? this.#patterns.length > 0
        : this.#included.some((group) => this.#coveredBy(group, path))
    return included && !this.#excludes(path)
  }

  /** Whether the folder, or anything under it, could be selected. */
  reaches(folder: string): boolean {
    return this.#included.some(
      ({root, files, folders}) => root !== undefined || files?.reaches(folder) || folders?.reaches(folder)
    )
  }

  #excludes(path: string): boolean {
    this.#excluded ??= groupsByRoot(
      this.#patterns.flatMap((pattern) => (pattern.startsWith('!') ? pattern.slice(1) : [])),
      Boolean(this.#rootOf)
    )
    return this.#excluded.some((group) => this.#coveredBy(group, path))
  }

  #local({root}: Group, path: string): string | undefined {
    if (root === undefined) return path
    const folder = this.#rootOf?.(root, path)
    return folder === undefined ? undefined : path.slice(folder.length)
  }

  #selectedBy(group: Group, path: string): boolean {
    const set = isFolder(path) ? group.folders : group.files
    const local = set || group.namesRoot ? this.#local(group, path) : undefined
    if (local === undefined) return false
    return local === '' ? group.namesRoot && path !== '' : (set?.matches(local) ?? false)
  }

  #coveredBy(group: Group, path: string): boolean {
    const {files, folders, namesRoot} = group
    const local = this.#local(group, path)
    if (local === undefined) return false
    if (namesRoot || files?.matches(local)) return true
    return (
      folders !== undefined && [local, ...ancestorsOf(local)].some((above) => isFolder(above) && folders.matches(above))
    )
  }
}
