import {cached, type Globs, isFolder, type KindIndex, parentOf, type Sieve, signsOf} from '@skillfence/core'
import type {ProjectListing, ProjectRoots} from '@skillfence/project'
import type {Kind} from './merge.js'

interface Claim {
  name: string
  kind: Kind
  globs: Globs
  by: 'match' | 'unclaimed'
}

/** Which paths are of which kind. */
export class Kinds implements KindIndex {
  readonly #firm: Claim[]
  /** In the order in which they may take a path that no firm kind has. */
  readonly #yielding: Claim[]
  readonly #listing: ProjectListing
  readonly #roots: ProjectRoots
  /** The globs of all kinds as one. */
  readonly #any: Globs
  readonly #patterns: string[]
  #signs: RegExp | undefined
  /** The roots under which a kind may take any path at all. */
  readonly #takingAll: string[]
  readonly #namesFolders: boolean
  readonly #linked: Claim[]
  /** The team's own kinds. */
  readonly #own: Map<string, Kind>
  /** Whether instructions import a page or link to it. Telling that takes a parser, so the engine sets it. */
  isLinked: (path: string) => boolean = () => false
  /** Whether only hosts that the project does not use would read a path. The engine sets this too. */
  isUnread: (path: string) => boolean = () => false
  readonly #byPath = new Map<string, string[]>()
  readonly #byFolder = new Map<string, string[]>()

  constructor(kinds: Map<string, Kind>, listing: ProjectListing, roots: ProjectRoots) {
    const claimsBy = (key: 'match' | 'unclaimed'): Claim[] =>
      [...kinds].flatMap(([name, kind]) =>
        kind[key]?.length ? {name, kind, globs: roots.globs(kind[key]), by: key} : []
      )
    const matching = claimsBy('match')
    this.#firm = matching.filter(({kind}) => !kind.fallback)
    this.#yielding = [
      ...matching.filter(({kind}) => kind.fallback),
      ...claimsBy('unclaimed').filter(({kind}) => !kind.linked)
    ]
    this.#linked = claimsBy('unclaimed').filter(({kind}) => kind.linked)
    this.#own = new Map([...kinds].filter(([, kind]) => !kind.isShipped))
    const globsOf = (kind: Kind): string[] =>
      [...(kind.match ?? []), ...(kind.unclaimed ?? [])].filter((glob) => !glob.startsWith('!'))
    const all = [...kinds.values()]
    this.#patterns = all.filter(({inside}) => inside === undefined).flatMap(globsOf)
    this.#any = roots.globs(this.#patterns)
    this.#takingAll = all.flatMap(({inside}) => inside ?? [])
    this.#namesFolders = all.flatMap(globsOf).some(isFolder)
    this.#listing = listing
    this.#roots = roots
  }

  /** More than one is a config problem. */
  all(path: string): string[] {
    return cached(this.#byPath, path, () => {
      const names = this.#claimants(path)
      if (names.length === 0 || !this.#listing.tree.isBehindLink(path)) return names
      // A file behind a linked folder is checked there only if it is not checked as the same kind where it really is.
      const real = this.#listing.tree.realPath(path)
      return real !== path && this.#listing.has(real) && this.of(real) === names[0] ? [] : names
    })
  }

  of(path: string): string | undefined {
    return this.all(path)[0] ?? this.#linked.find((claim) => this.#takes(claim, path) && this.isLinked(path))?.name
  }

  /** The shipped kind that would have taken a path, had one of the team's own not done so. Its rules still run there. */
  beneath(path: string): string | undefined {
    const own = this.#own.size > 0 ? this.#own.get(this.of(path) ?? '') : undefined
    const claim = own && this.#yielding.find((claim) => claim.kind.isShipped && this.#takes(claim, path))
    // A kind for all else in a skill is no host's file, so it gives way to a kind that names some of those files.
    return claim?.kind.inside === undefined || own?.fallback ? claim?.name : undefined
  }

  readonly sieveIn: Sieve = Object.assign(
    (folder: string) => (this.#takesAllIn(folder) ? () => true : this.#any.sieveIn(folder)),
    {
      skips: (folder: string, names: string): boolean => {
        this.#signs ??= signsOf([...this.#patterns, ...this.#takingAll.flatMap((root) => this.#roots.markersOf(root))])
        return !this.#signs.test(folder + names) && !this.#takesAllIn(parentOf(folder))
      }
    }
  )

  #takesAllIn(folder: string): boolean {
    return this.#takingAll.some((root) => this.#roots.of(root, folder) !== undefined)
  }

  paths(kind: string, under = ''): string[] {
    return cached(this.#byFolder, `${kind}\0${under}`, () => {
      const claims = [...this.#firm, ...this.#yielding, ...this.#linked].filter(({name}) => name === kind)
      return this.#listing
        .walk(under, (folder) => claims.some(({globs}) => globs.reaches(folder)), this.sieveIn)
        .filter((path) => this.of(path) === kind || this.beneath(path) === kind)
    })
  }

  #claimants(path: string): string[] {
    if (!this.#namesFolders && isFolder(path)) return []
    const firm = this.#firm.filter((claim) => this.#takes(claim, path))
    const yielding =
      firm.length === 0 &&
      this.#yielding.find((claim) => this.#takes(claim, path) && !(claim.by === 'unclaimed' && this.isUnread(path)))
    return yielding ? [yielding.name] : firm.map(({name}) => name)
  }

  #takes({kind: {inside, outside}, globs}: Claim, path: string): boolean {
    if (inside !== undefined && this.#roots.of(inside, path) === undefined) return false
    return globs.selects(path) && (outside === undefined || this.#roots.of(outside, path) === undefined)
  }
}
