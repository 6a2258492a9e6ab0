import {cached} from './collections.js'
import {picomatch} from './libraries.js'
import {ancestorsOf, isFolder, withoutSlash} from './paths.js'

const magic = /[*?[\]{}()!+@\\|"]/
const compiled = new Map<string, Glob>()

/** Texts of which a path must hold one to match a segment: `*.md` needs `.md`, and `{a,b}.md` needs `a.md` or `b.md`. */
function spellingsOf(segment: string): string[] {
  const [, before = '', choices, after = ''] = /^\**([^{]*)(?:\{([^{}]*,[^{}]*)\})?(.*)$/s.exec(segment) ?? []
  return (choices?.split(',') ?? ['']).map((choice) => before + choice + after)
}

/** One glob. Compiling is the slow part, so it waits for a path that holds the glob's plain segments. */
class Glob {
  readonly #source: string
  readonly #namesFolders: boolean
  readonly #isAscii: boolean
  readonly #segments: string[]
  readonly #needed: string[][]
  #matcher: ((path: string) => boolean) | undefined

  constructor(pattern: string) {
    this.#namesFolders = pattern.endsWith('/')
    this.#isAscii = /^[ -~]*$/.test(pattern)
    this.#source = withoutSlash((this.#isAscii ? pattern : pattern.normalize()).replace(/^(?:\.?\/)+/, ''))
    const groupHoldsSlash = /[{(][^})]*[/{(]/.test(this.#source)
    this.#segments = groupHoldsSlash ? ['**'] : this.#source.split('/')
    this.#needed = this.#segments.map(spellingsOf).filter((spellings) => !spellings.some((text) => magic.test(text)))
  }

  #test(spelt: string): boolean {
    const path = this.#isAscii ? spelt : spelt.normalize()
    if (path === '' || !this.mayMatch(path)) return false
    if (this.#source === '**') return true
    if (!magic.test(this.#source)) return withoutSlash(path) === this.#source
    this.#matcher ??= picomatch()(this.#source, {windows: false, dot: true, nonegate: true, flags: 's'})
    return this.#matcher(withoutSlash(path))
  }

  /** A quick look that rules out most paths. */
  mayMatch(path: string): boolean {
    return !this.#isAscii || this.#needed.every((spellings) => spellings.some((text) => path.includes(text)))
  }

  selects(path: string): boolean {
    return isFolder(path) === this.#namesFolders && this.#test(path)
  }

  covers(path: string): boolean {
    if (!this.#namesFolders) return this.#test(path)
    return [path, ...ancestorsOf(path)].some((candidate) => this.selects(candidate))
  }

  reaches(folder: string): boolean {
    for (const [index, name] of withoutSlash(this.#isAscii ? folder : folder.normalize())
      .split('/')
      .entries()) {
      const segment = this.#segments[index]
      if (segment?.includes('**')) return true
      if (segment === undefined || (segment !== name && !magic.test(segment))) return false
    }
    return true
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
    const folder = glob.mayMatch(path) ? rootOf(root, path) : undefined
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
