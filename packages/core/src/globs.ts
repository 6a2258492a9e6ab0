import {cached} from './collections.js'
import {lazily} from './lazily.js'
import {ancestorsOf, isFolder, parentOf, withoutSlash} from './paths.js'

const picomatch = lazily<typeof import('picomatch')>(import.meta.url, 'picomatch')
const magic = /[*?[\]{}()!+@\\|"]/
const compiled = new Map<string, Glob>()
const segmentTests = new Map<string, (name: string) => boolean>()

function matches(pattern: string, text: string): boolean {
  const compile = (): ((name: string) => boolean) =>
    magic.test(pattern)
      ? picomatch()(pattern, {windows: false, dot: true, nonegate: true, flags: 's'})
      : (name) => name === pattern
  return cached(segmentTests, pattern, compile)(text)
}

/**
 * One glob. Each segment is matched by itself, so the work for a folder is done once for all that is in it, and a
 * walk can tell which folders to skip. A property test holds the result to picomatch's on the whole path.
 */
class Glob {
  readonly #source: string
  readonly #namesFolders: boolean
  readonly #isAscii: boolean
  /** Left out when a group holds a slash or a `**`, so that the glob cannot be split. */
  readonly #segments: string[] | undefined
  readonly #pending = new Map<string, number[]>()

  constructor(pattern: string) {
    this.#namesFolders = pattern.endsWith('/')
    this.#isAscii = /^[ -~]*$/.test(pattern)
    this.#source = withoutSlash(pattern.normalize().replace(/^(?:\.?\/)+/, ''))
    const cannotSplit = /[{(][^})]*[/{(]|\[[^\]]*\/|[^/]\*\*|\*\*[^/]/.test(this.#source)
    this.#segments = cannotSplit ? undefined : this.#source.split('/')
  }

  selects(path: string): boolean {
    return isFolder(path) === this.#namesFolders && this.#test(path)
  }

  covers(path: string): boolean {
    if (!this.#namesFolders) return this.#test(path)
    return [path, ...ancestorsOf(path)].some((candidate) => this.selects(candidate))
  }

  reaches(folder: string): boolean {
    return !this.#segments || this.#pendingIn(folder).length > 0
  }

  #test(path: string): boolean {
    if (path === '') return false
    if (!this.#segments) return matches(this.#source, withoutSlash(path).normalize())
    return this.#step(path).includes(this.#segments.length)
  }

  /** The indexes of the segments that a name in this folder may match next. */
  #pendingIn(folder: string): number[] {
    return (
      this.#pending.get(folder) ??
      cached(this.#pending, folder, () => (folder === '' ? this.#from(0) : this.#step(folder)))
    )
  }

  #step(path: string): number[] {
    const folder = parentOf(path)
    const next: number[] = []
    for (const index of this.#pendingIn(folder)) {
      const segment = this.#segments?.[index]
      if (segment === undefined) continue
      const name = withoutSlash(path).slice(folder.length)
      if (segment !== '**' && !matches(segment, this.#isAscii ? name : name.normalize())) continue
      // picomatch lets `a/**` match `a` itself, but not `*/**`.
      const mustGoDeeper = !isFolder(path) && segment !== '**' && segment.endsWith('*')
      for (const reached of segment === '**' ? this.#from(index) : mustGoDeeper ? [index + 1] : this.#from(index + 1))
        if (!next.includes(reached)) next.push(reached)
    }
    return next
  }

  /** A `**` may match no name at all, so the segment after it is pending too. */
  #from(index: number): number[] {
    return this.#segments?.[index] === '**' ? [index, ...this.#from(index + 1)] : [index]
  }
}

/** The nearest such root at or above a path. */
export type RootOf = (name: string, path: string) => string | undefined

type Matcher = Pick<Glob, 'selects' | 'covers' | 'reaches'>

/** `<skill>/actions/*.md` starts from the skill that a path lies in, and `<skill>/` is that folder itself. */
function matcherFor(pattern: string, rootOf: RootOf | undefined): Matcher {
  const [, root, source = pattern] = (rootOf && /^<([^/<>]+)>\/(.*)$/.exec(pattern)) ?? []
  const glob = cached(compiled, source, () => new Glob(source))
  if (!rootOf || !root) return glob
  if (source === '') {
    const selects = (path: string): boolean => path !== '' && rootOf(root, path) === path
    return {selects, covers: (path) => rootOf(root, path) !== undefined, reaches: () => true}
  }
  const local = (path: string): string => {
    const folder = rootOf(root, path)
    return folder === undefined ? '' : path.slice(folder.length)
  }
  return {selects: (path) => glob.selects(local(path)), covers: (path) => glob.covers(local(path)), reaches: () => true}
}

/** A list of globs from the root, in which `!` excludes, whatever the order. */
export class Globs {
  readonly #included: Matcher[] = []
  readonly #excluded: Matcher[] = []

  constructor(patterns: readonly string[], rootOf?: RootOf) {
    for (const pattern of patterns) {
      const source = pattern.replace(/^!/, '')
      const list = source === pattern ? this.#included : this.#excluded
      list.push(matcherFor(source, rootOf))
    }
  }

  /** A glob with a trailing `/` selects folders, any other selects files. */
  selects(path: string): boolean {
    return this.#included.some((glob) => glob.selects(path)) && !this.#excludes(path)
  }

  /** Files and folders alike, with all that is under a glob that ends in `/`. Exclusions alone cover the rest. */
  covers(path: string): boolean {
    const included =
      this.#included.length === 0 ? this.#excluded.length > 0 : this.#included.some((glob) => glob.covers(path))
    return included && !this.#excludes(path)
  }

  /** Whether the folder, or anything under it, could be selected. */
  reaches(folder: string): boolean {
    return this.#included.some((glob) => glob.reaches(folder))
  }

  #excludes(path: string): boolean {
    return this.#excluded.some((glob) => glob.covers(path))
  }
}
