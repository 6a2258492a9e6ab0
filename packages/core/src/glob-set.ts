import {cached} from './collections.js'
import {lazily} from './lazily.js'
import {isFolder, nameOf, parentOf, withoutSlash} from './paths.js'

const picomatch = lazily<typeof import('picomatch')>(import.meta.url, 'picomatch')
const magic = /[*?[\]{}()!+@\\|"]/
const compiled = new Map<string, RegExp>()

function compile(pattern: string): RegExp {
  return cached(compiled, pattern, () =>
    picomatch().makeRe(pattern, {windows: false, dot: true, nonegate: true, flags: 's'})
  )
}

/** A segment that some globs share, with all that follows it in them. */
interface Segment {
  text: string
  isEnd: boolean
  byName: Map<string, Segment>
  byPattern: Map<string, Segment>
  /** A `**` after it, which takes any number of names. */
  any?: Segment
}

function segmentOf(text: string): Segment {
  return {text, isEnd: false, byName: new Map(), byPattern: new Map()}
}

/**
 * Many globs, matched a segment at a time. The work for a folder is done once for all that is in it, and a walk can tell
 * which folders to skip. picomatch judges each segment, and a property test holds the whole to its result.
 */
export class GlobSet {
  /** Those in which a group holds a slash or a `**`, so that they cannot be split. */
  readonly #unsplit: string[] = []
  /** For each folder, the segments that its path has led to. */
  readonly #byFolder = new Map<string, Segment[]>()

  constructor(globs: string[]) {
    const start = segmentOf('')
    for (const glob of globs) {
      if (/[{(][^})]*[/{(]|\[[^\]]*\/|[^/]\*\*|\*\*[^/]/.test(glob)) this.#unsplit.push(glob)
      else glob.split('/').reduce(extend, start).isEnd = true
    }
    this.#byFolder.set('', withAny([start]))
  }

  matches(path: string): boolean {
    if (path === '') return false
    if (!isFolder(path)) return this.matchesIn(parentOf(path))(nameOf(path))
    return this.#reached(path).some(({isEnd}) => isEnd) || this.#matchesUnsplit(withoutSlash(path))
  }

  /** The test for the names of the files in one folder. */
  matchesIn(folder: string): (name: string) => boolean {
    const reached = this.#reached(folder)
    return (name) => {
      for (const {text, isEnd, byName, byPattern} of reached) {
        if ((isEnd && text === '**') || endsAtFile(byName.get(name))) return true
        if (byPattern.size === 0) continue
        for (const next of byPattern.values()) if (endsAtFile(next) && compile(next.text).test(name)) return true
      }
      return this.#unsplit.length > 0 && this.#matchesUnsplit(folder + name)
    }
  }

  reaches(folder: string): boolean {
    return this.#unsplit.length > 0 || this.#reached(folder).length > 0
  }

  #matchesUnsplit(path: string): boolean {
    return this.#unsplit.some((glob) => compile(glob).test(path.normalize()))
  }

  #reached(folder: string): Segment[] {
    return (
      this.#byFolder.get(folder) ??
      cached(this.#byFolder, folder, () => step(this.#reached(parentOf(folder)), nameOf(folder)))
    )
  }
}

function extend(segment: Segment, text: string): Segment {
  if (text !== '**') return cached(magic.test(text) ? segment.byPattern : segment.byName, text, () => segmentOf(text))
  if (segment.text === '**') return segment
  segment.any ??= segmentOf(text)
  return segment.any
}

function step(reached: Segment[], name: string): Segment[] {
  const next: Segment[] = []
  for (const segment of reached) {
    const named = segment.byName.get(name)
    if (segment.text === '**') next.push(segment)
    if (named) next.push(named)
    for (const other of segment.byPattern.values()) if (compile(other.text).test(name)) next.push(other)
  }
  return next.length === reached.length && next.every((segment, index) => segment === reached[index])
    ? reached
    : withAny(next)
}

/** A `**` may match no name at all, so it is reached along with the segment before it. */
function withAny(segments: Segment[]): Segment[] {
  return [...new Set(segments.flatMap((segment) => (segment.any ? [segment, segment.any] : segment)))]
}

// picomatch lets `a/**` match a file `a`, but not `*/**`.
function endsAtFile(segment: Segment | undefined): boolean {
  return segment !== undefined && (segment.isEnd || (segment.any?.isEnd === true && !segment.text.endsWith('*')))
}
