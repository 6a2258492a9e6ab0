import {cached, groupBy, toList, unique} from './collections.js'
import {canSplit} from './glob-cost.js'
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
  id: number
  text: string
  isEnd: boolean
  next: Map<string, Segment>
}

/** The segments that a folder's path has led to. Many folders lead to the same ones, and share all of this. */
interface State {
  /** The `**` among them, which take any further name. */
  open: Segment[]
  isEnd: boolean
  isDead: boolean
  /** The segments that may come next. */
  byName: Map<string, Segment[]>
  byPattern: Segment[]
  /** Where each name of a folder has led from here. */
  after: Map<string, State>
  takesFile?: (name: string) => boolean
}

/**
 * Many globs, matched a segment at a time. The work for a folder is done once for all that is in it, and a walk can tell
 * which folders to skip. picomatch judges each segment, and a property test holds the whole to its result.
 */
export class GlobSet {
  /** Those in which a group holds a slash or a `**`, so that they cannot be split. */
  readonly #unsplit: string[] = []
  readonly #states = new Map<string, State>()
  readonly #byFolder = new Map<string, State>()

  constructor(globs: string[]) {
    let count = 0
    const segmentOf = (text: string): Segment => ({id: count++, text, isEnd: false, next: new Map()})
    const extend = (segment: Segment, text: string): Segment =>
      text === '**' && segment.text === '**' ? segment : cached(segment.next, text, () => segmentOf(text))
    const start = segmentOf('')
    for (const glob of globs) {
      if (!canSplit(glob)) this.#unsplit.push(glob)
      else glob.split('/').reduce(extend, start).isEnd = true
    }
    this.#byFolder.set('', this.#stateOf([start]))
  }

  matches(path: string): boolean {
    if (path === '') return false
    if (!isFolder(path)) return this.matchesIn(parentOf(path))(nameOf(path))
    return this.#stateAt(path).isEnd || this.#matchesUnsplit(withoutSlash(path))
  }

  /** The test for the names of the files in one folder. */
  matchesIn(folder: string): (name: string) => boolean {
    const state = this.#stateAt(folder)
    state.takesFile ??= fileTestOf(state)
    const {takesFile} = state
    return this.#unsplit.length === 0 ? takesFile : (name) => takesFile(name) || this.#matchesUnsplit(folder + name)
  }

  reaches(folder: string): boolean {
    return this.#unsplit.length > 0 || !this.#stateAt(folder).isDead
  }

  #matchesUnsplit(path: string): boolean {
    return this.#unsplit.some((glob) => compile(glob).test(path.normalize()))
  }

  #stateAt(folder: string): State {
    return cached(this.#byFolder, folder, () => {
      const outer = this.#stateAt(parentOf(folder))
      return outer.isDead ? outer : this.#step(outer, nameOf(folder))
    })
  }

  #step({open, byName, byPattern, after}: State, name: string): State {
    return cached(after, name, () =>
      this.#stateOf([...open, ...(byName.get(name) ?? []), ...byPattern.filter(({text}) => compile(text).test(name))])
    )
  }

  #stateOf(entered: Segment[]): State {
    return cached(this.#states, entered.map(({id}) => id).join(), () => {
      // A `**` may match no name at all, so it is reached along with the segment before it.
      const reached = unique(entered.flatMap((segment) => [segment, ...toList(segment.next.get('**'))]))
      const following = reached.flatMap(({next}) => [...next.values()].filter(({text}) => text !== '**'))
      return {
        open: reached.filter(({text}) => text === '**'),
        isEnd: reached.some(({isEnd}) => isEnd),
        isDead: reached.length === 0,
        byName: groupBy(
          following.filter(({text}) => !magic.test(text)),
          ({text}) => text
        ),
        byPattern: following.filter(({text}) => magic.test(text)),
        after: new Map()
      }
    })
  }
}

function fileTestOf({open, byName, byPattern}: State): (name: string) => boolean {
  if (open.some(({isEnd}) => isEnd)) return () => true
  const patterns = byPattern.filter(endsAtFile).map(({text}) => compile(text))
  return (name) => {
    for (const pattern of patterns) if (pattern.test(name)) return true
    return byName.get(name)?.some(endsAtFile) ?? false
  }
}

// picomatch lets `a/**` match a file `a`, but not `*/**`.
function endsAtFile({text, isEnd, next}: Segment): boolean {
  return isEnd || (next.get('**')?.isEnd === true && !text.endsWith('*'))
}
